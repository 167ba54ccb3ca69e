import type { Label } from './classifier.ts';

const KEPT = 256;
const BINS = 32;
const EMPTY = '.';
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
/** The share of features that a near-copy has in common with its original. */
const ALIKE = 0.7;
/** A word or two are the same by chance. */
const MIN_BINS = 4;

/** One-permutation MinHash, with six bits a bin: two sets agree in a bin as often as they share members. */
export function sketchOfSlots(slots: Int32Array): string {
  const least = new Uint32Array(BINS).fill(-1);
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index] as number;
    if (slot < (least[slot % BINS] as number)) least[slot % BINS] = slot;
  }
  return least.reduce((sketch, slot) => sketch + (slot >> 31 ? EMPTY : DIGITS[(slot >> 5) % DIGITS.length]), '');
}

export function isNearCopy(one: string, other: string): boolean {
  let same = 0;
  let different = 0;
  for (let bin = 0; bin < BINS && different <= (1 - ALIKE) * BINS; bin++) {
    if (one.charCodeAt(bin) !== other.charCodeAt(bin)) different++;
    else if (one[bin] !== EMPTY) same++;
  }
  return same >= MIN_BINS && same >= ALIKE * (same + different);
}

export interface Original {
  sketch: string;
  label: Label;
  /** A hash of who sent it. */
  source: number;
  /** The higher one holds, where a text is like two. */
  rank: number;
}

/**
 * The texts that the owner last dragged or rescued. Knowing their near-copies lets one drag count while the cut is
 * still strict, and one rescue hold without a step so long that it would undo what is known of other spam.
 */
export class Originals {
  /** Lowest rank first. */
  readonly #ranked: Original[];

  constructor(saved: Original[] = []) {
    this.#ranked = [...saved];
  }

  get empty(): boolean {
    return this.#ranked.length === 0;
  }

  add(original: Original): void {
    this.#ranked.splice(this.#ranked.findLastIndex(({ rank }) => rank <= original.rank) + 1, 0, original);
    if (this.#ranked.length > KEPT) this.#ranked.shift();
  }

  /** The owner's last word on a text like this one. */
  find(sketch: string): Original | undefined {
    return this.#ranked.findLast((original) => isNearCopy(sketch, original.sketch));
  }

  save(): Original[] {
    return [...this.#ranked];
  }
}
