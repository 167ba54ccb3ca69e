import { SLOTS } from './features.ts';
import { Samples, type SavedSamples } from './samples.ts';

/**
 * A `block` of features that always come together is on all mail if `having` of the `latest` different spam have it, or
 * the last few `running`.
 */
const SPAM = { latest: 12, having: 7, running: 5, block: 24 };
/** Two messages that share more of their features than this are one campaign, and only the later counts. */
const ALIKE = 0.4;
const MIN_FEATURES = 20;
/** Looking for blocks after every spam would slow a rebuild by a third. */
const LOOK_EVERY = 5;

export interface SavedUbiquity {
  latest: SavedSamples;
  noted: number;
  /** For each view. */
  slots: number[][];
}

/** All zero between uses. */
const tally = new Uint16Array(SLOTS);

function add(slots: Int32Array, amount: number): void {
  for (let index = 0; index < slots.length; index++) (tally[slots[index] as number] as number) += amount;
}

/** The number of bits that are set in each set of messages. */
const SIZES = new Uint8Array(1 << SPAM.latest);
for (let set = 1; set < SIZES.length; set++) SIZES[set] = (SIZES[set >> 1] as number) + (set & 1);

/** The features of every common block, with the everyday words in it, which other messages have too. */
function commonBlocks(messages: Int32Array[]): number[] {
  // The tally of a feature becomes the set of messages that have it, one bit for each.
  for (const [index, slots] of messages.entries()) add(slots, 1 << index);
  const newest = (1 << messages.length) - (1 << Math.max(0, messages.length - SPAM.running));
  const bySet = new Map<number, number[]>();
  for (const slots of messages) {
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index] as number;
      const set = tally[slot] as number;
      tally[slot] = 0;
      if ((SIZES[set] as number) < SPAM.having && set < newest) continue;
      if (!bySet.has(set)) bySet.set(set, []);
      bySet.get(set)?.push(slot);
    }
  }
  const blocks = [...bySet].flatMap(([set, slots]) => (slots.length >= SPAM.block ? set : []));
  return [...bySet].flatMap(([set, slots]) => (blocks.some((block) => (set & block) === block) ? slots : []));
}

function maskOf(slots: number[]): Int32Array | undefined {
  if (slots.length === 0) return undefined;
  const mask = new Int32Array(SLOTS / 32);
  for (const slot of slots) (mask[slot >>> 5] as number) |= 1 << slot;
  return mask;
}

/**
 * The features that are on all recent mail, such as a gateway's banner or a new provider's route. Junk is recent and
 * kept mail is old, so they would seem to be signs of spam. Spam that has little else in common gives them away.
 */
export class Ubiquity {
  readonly #latest: Samples;
  #slots: number[][];
  #noted: number;
  #masks: (Int32Array | undefined)[];

  constructor(saved?: SavedUbiquity) {
    this.#latest = new Samples(SPAM.latest, saved?.latest);
    this.#noted = saved?.noted ?? 0;
    this.#slots = saved?.slots ?? [];
    this.#masks = this.#slots.map(maskOf);
  }

  noteSpam(views: Int32Array[]): void {
    const text = views.at(-1) as Int32Array;
    if (text.length < MIN_FEATURES) return;
    this.#latest.add(views, this.#placeOfLike(text));
    const latest = this.#latest.all();
    if (latest.length < SPAM.running || (++this.#noted > SPAM.latest && this.#noted % LOOK_EVERY > 0)) return;
    this.#slots = views.map((_, view) => commonBlocks(latest.map((sample) => sample[view] as Int32Array)));
    this.#masks = this.#slots.map(maskOf);
  }

  without(views: Int32Array[]): Int32Array[] {
    return views.map((slots, view) => {
      const mask = this.#masks[view];
      if (!mask) return slots;
      const kept = new Int32Array(slots.length);
      let size = 0;
      for (let index = 0; index < slots.length; index++) {
        const slot = slots[index] as number;
        kept[size] = slot;
        size += (~(mask[slot >>> 5] as number) >>> slot) & 1;
      }
      return kept.subarray(0, size);
    });
  }

  save(): SavedUbiquity {
    return { latest: this.#latest.save(), noted: this.#noted, slots: this.#slots };
  }

  /** Of the latest spam that is of the same campaign, or -1. */
  #placeOfLike(text: Int32Array): number {
    add(text, 1);
    const place = this.#latest.all().findIndex((views) => {
      const other = views.at(-1) as Int32Array;
      let shared = 0;
      for (let index = 0; index < other.length; index++) shared += tally[other[index] as number] as number;
      return shared > ALIKE * Math.max(text.length, other.length);
    });
    add(text, -1);
    return place;
  }
}
