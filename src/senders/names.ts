import { createRequire } from 'node:module';

const MAX_LENGTH = 80;

let library: ((text: string) => string) | undefined;

/** The skeleton of Unicode's UTS 39. Its table is loaded only for mail that needs it. */
export function unhomoglyph(text: string): string {
  library ??= createRequire(import.meta.url)('unhomoglyph') as (text: string) => string;
  return library(text);
}

/** A name as words in lower case with one blank between them, without accents, styles or punctuation. */
export function foldName(name: string): string {
  const plain = name
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu)?.join(' ') ?? '').slice(0, MAX_LENGTH);
}

/**
 * A folded name in which letters that look alike are one letter, in whatever script. It is for comparing, not for
 * showing. Unicode's table knows nothing of case, so `I` for `l` and `0` for `o` are added here.
 */
export function skeletonOf(name: string): string {
  const latin = /^[ -~]*$/.test(name) ? name : unhomoglyph(name.normalize('NFKD'));
  return foldName(latin).replace(/[i1]/g, 'l').replaceAll('0', 'o').replaceAll('rn', 'm').replaceAll('vv', 'w');
}

/** Each run of up to `most` neighbouring words, written as one word, longest first. */
export function runsOf(name: string, most: number): string[] {
  const words = name.split(' ');
  const runs: string[] = [];
  for (let length = Math.min(most, words.length); length > 0; length--) {
    for (let start = 0; start + length <= words.length; start++) runs.push(words.slice(start, start + length).join(''));
  }
  return runs;
}
