import type { Evidence } from '../classifier.ts';

/** Features are known only by the slot that they hash to. */
const SLOT_BITS = 18;
export const SLOTS = 1 << SLOT_BITS;

/** Scripts that put no spaces between words, and Hangul, whose syllables say as much as a word. */
const UNSPACED = ['Han', 'Hira', 'Kana', 'Thai', 'Lao', 'Khmer', 'Mymr', 'Tibt', 'Hang']
  .map((script) => `\\p{sc=${script}}`)
  .join('');
const JOINS = new RegExp(`(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}]`, 'u');
const FIRST_IDEOGRAPH = 0x2e80;

const SPACE = 1;
/** Marks a character that is a word by itself. */
const ALONE = 0x10000;
/** For each character met so far: `SPACE`, its lower case, or itself with `ALONE`. */
const kinds = new Int32Array(0x10000);

function findKind(code: number): number {
  const character = String.fromCharCode(code);
  if (JOINS.test(character)) kinds[code] = character.toLowerCase().charCodeAt(0);
  else kinds[code] = /\s/.test(character) ? SPACE : code | ALONE;
  return kinds[code] as number;
}

function slotOf(hash: number): number {
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> (32 - SLOT_BITS);
}

/**
 * Writes the slot of each feature of `text`, at most two a character, and gives their number. `spans` gets the place
 * of each one's first and last character.
 */
type Scanner = (text: string, slots: Int32Array, spans?: number[]) => number;

/** Runs of four characters, or of three ideographs. */
const grams: Scanner = (text, slots, spans) => {
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    hash = (hash << (code < FIRST_IDEOGRAPH ? 8 : 11)) ^ code;
    slots[at] = slotOf(hash);
    spans?.push(Math.max(0, at - 3), at);
  }
  return text.length;
};

/** Words in lower case, and pairs of neighbours. A punctuation mark or a character of an unspaced script is a word. */
const words: Scanner = (text, slots, spans) => {
  let count = 0;
  let previous = 0;
  let previousStart = 0;
  for (let at = 0; at < text.length; ) {
    const start = at;
    const first = text.charCodeAt(at++);
    const kind = kinds[first] || findKind(first);
    if (kind === SPACE) continue;
    let word = Math.imul(kind ^ 0x811c9dc5, 0x01000193);
    for (; kind < ALONE && at < text.length; at++) {
      const code = text.charCodeAt(at);
      const next = kinds[code] || findKind(code);
      if (next === SPACE || next >= ALONE) break;
      word = Math.imul(word ^ next, 0x01000193);
    }
    slots[count++] = slotOf(word);
    slots[count++] = slotOf(Math.imul(previous, 0x85ebca6b) + word + 1);
    spans?.push(start, at - 1, previousStart, at - 1);
    previous = word;
    previousStart = start;
  }
  return count;
};

/** One way of looking at a message. It has a learner of its own. */
export interface View {
  /** The slot of each feature, without repeats. */
  slots: Int32Array;
  /** Gives out the shares of the slots to what a person would call the evidence. */
  weigh(shares: Map<number, number>): Evidence[];
}

const MAX_TEXT_LENGTH = 8192;
const room = new Int32Array(2 * MAX_TEXT_LENGTH);
const seen = new Int32Array(SLOTS / 32);

/** It has no branch on the data, which would be mispredicted. */
function distinctSlots(scan: Scanner, text: string): Int32Array {
  const count = scan(text, room);
  let size = 0;
  for (let index = 0; index < count; index++) {
    const slot = room[index] as number;
    const bits = seen[slot >>> 5] as number;
    seen[slot >>> 5] = bits | (1 << slot);
    room[size] = slot;
    size += (~bits >>> slot) & 1;
  }
  seen.fill(0);
  return room.slice(0, size);
}

/** What a person reads as one thing: a word, an address, a link, a few ideographs. */
const PIECE = new RegExp(`[${UNSPACED}]{1,4}|[^\\s${UNSPACED}]{1,60}`, 'gu');
const PUNCTUATION_AROUND = /^[<(["']+|[>)\]"',.;]+$/g;

/** A feature is a fragment, such as four characters. Its share goes to the pieces in which it begins and ends. */
function weighPieces(scan: Scanner, text: string, where: Evidence['where'], shares: Map<number, number>): Evidence[] {
  const pieceAt = new Array<Evidence | undefined>(text.length);
  const pieces = Array.from(text.matchAll(PIECE), ({ 0: piece, index }) => {
    const evidence = { feature: piece.replace(PUNCTUATION_AROUND, '') || piece, where, weight: 0 };
    pieceAt.fill(evidence, index, index + piece.length);
    return evidence;
  });
  const spans: number[] = [];
  room.subarray(0, scan(text, room, spans)).forEach((slot, index) => {
    const ends = spans.slice(2 * index, 2 * index + 2).flatMap((at) => pieceAt[at] ?? []);
    for (const evidence of ends) evidence.weight += (shares.get(slot) ?? 0) / ends.length;
    // A feature counts once, however often it occurs.
    shares.delete(slot);
  });
  return pieces.filter(({ feature }) => /[\p{L}\p{N}]/u.test(feature));
}

export function textView(features: 'words' | 'grams', where: Evidence['where'], whole: string): View {
  const scan = features === 'words' ? words : grams;
  const text = whole.slice(0, MAX_TEXT_LENGTH);
  return { slots: distinctSlots(scan, text), weigh: (shares) => weighPieces(scan, text, where, shares) };
}
