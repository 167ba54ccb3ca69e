export const SLOT_BITS = 16;
const seen = new Uint32Array(1 << SLOT_BITS);
let round = 0;

/** The distinct slots that a text's features hash to. */
export class Features {
  readonly slots = new Int32Array(1 << SLOT_BITS);
  size = 0;
  /** Told where each feature lies, for explanations. */
  trace: ((slot: number, start: number, end: number) => void) | undefined;

  #add(hash: number, start: number, end: number): void {
    const slot = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (seen[slot] === round) return;
    seen[slot] = round;
    this.slots[this.size++] = slot;
    this.trace?.(slot, start, end);
  }

  grams(text: string): void {
    round++;
    this.size = 0;
    let hash = 0;
    for (let at = 0; at < text.length; at++) {
      hash = (hash << 8) ^ text.charCodeAt(at);
      if (at >= 3) this.#add(hash, at - 3, at + 1);
    }
  }

  words(text: string): void {
    round++;
    this.size = 0;
    let word = 0;
    let start = 0;
    let previous = 0;
    let previousStart = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 32;
      if (code > 32) {
        word = Math.imul(word ^ code, 0x01000193);
        continue;
      }
      if (at > start) {
        this.#add(word, start, at);
        this.#add(Math.imul(previous, 31) + word + 1, previousStart, at);
        previous = word;
        previousStart = start;
      }
      word = 0;
      start = at + 1;
    }
  }
}
