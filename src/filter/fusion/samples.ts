const SLOT_BYTES = 3;

export interface SavedSamples {
  turn: number;
  messages: string[][];
}

function packSlots(slots: Int32Array): string {
  const bytes = Buffer.alloc(SLOT_BYTES * slots.length);
  for (let index = 0; index < slots.length; index++) {
    bytes.writeUIntLE(slots[index] as number, SLOT_BYTES * index, SLOT_BYTES);
  }
  return bytes.toString('base64');
}

function unpackSlots(text: string): Int32Array {
  const bytes = Buffer.from(text, 'base64');
  return new Int32Array(bytes.length / SLOT_BYTES).map((_, index) => bytes.readUIntLE(SLOT_BYTES * index, SLOT_BYTES));
}

/** A saved sample stays packed until it is wanted, which in most sweeps is never. */
type Sample = (Int32Array | string)[];

function unpacked(sample: Sample): Int32Array[] {
  return sample.map((slots, view) => {
    sample[view] = typeof slots === 'string' ? unpackSlots(slots) : slots;
    return sample[view];
  });
}

/** The features of some recent lessons. */
export class Samples {
  readonly #most: number;
  /** Oldest first. */
  readonly #messages: Sample[];
  #turn: number;

  constructor(most: number, saved?: SavedSamples) {
    this.#most = most;
    this.#messages = saved?.messages.map((sample) => [...sample]) ?? [];
    this.#turn = saved?.turn ?? 0;
  }

  get full(): boolean {
    return this.#messages.length >= this.#most;
  }

  /** It takes the place of the oldest, or of the one at `replaced`. */
  add(views: Int32Array[], replaced = -1): void {
    if (this.full || replaced >= 0) this.#messages.splice(Math.max(0, replaced), 1);
    this.#messages.push([...views]);
  }

  all(): Int32Array[][] {
    return this.#messages.map(unpacked);
  }

  /** Up to `count` samples, each in its turn. */
  next(count: number): Int32Array[][] {
    const { length } = this.#messages;
    return Array.from({ length: Math.min(count, length) }, () =>
      unpacked(this.#messages[this.#turn++ % length] as Sample),
    );
  }

  save(): SavedSamples {
    const packed = (slots: Int32Array | string): string => (typeof slots === 'string' ? slots : packSlots(slots));
    return { turn: this.#turn, messages: this.#messages.map((sample) => sample.map(packed)) };
  }
}
