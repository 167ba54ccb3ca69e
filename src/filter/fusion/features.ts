/** Features are known only by the slot that they hash to. */
const SLOT_BITS = 18;
export const SLOTS = 1 << SLOT_BITS;

/** Scripts that put no spaces between words, and Hangul, whose syllables say as much as a word. */
export const UNSPACED = ['Han', 'Hira', 'Kana', 'Thai', 'Lao', 'Khmer', 'Mymr', 'Tibt', 'Hang']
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
export type Scanner = (text: string, slots: Int32Array, spans?: number[]) => number;

/** Runs of four characters, or of three ideographs. */
export const grams: Scanner = (text, slots, spans) => {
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
export const words: Scanner = (text, slots, spans) => {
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

const seen = new Int32Array(SLOTS / 32);

/** The first `count` slots without repeats, in place. It has no branch on the data, which would be mispredicted. */
export function distinct(slots: Int32Array, count: number): Int32Array {
  let size = 0;
  for (let index = 0; index < count; index++) {
    const slot = slots[index] as number;
    const bits = seen[slot >>> 5] as number;
    seen[slot >>> 5] = bits | (1 << slot);
    slots[size] = slot;
    size += (~bits >>> slot) & 1;
  }
  seen.fill(0);
  return slots.subarray(0, size);
}
