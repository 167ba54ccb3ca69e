import type { Excerpt } from '../../mail/excerpt.ts';
import type { Evidence } from '../classifier.ts';
import { STOP_WORDS } from './stop-words.ts';

/** A word as it occurs in a message. Models know it only by `key`, a hash that is never zero. */
export interface Word {
  text: string;
  where: Evidence['where'];
  key: number;
}

export type Tokenizer = (excerpt: Excerpt) => Word[];

const UNSPACED = '\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Mymr}ー';
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const RUNS = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, 'gu');
const WORD = /[\p{L}\p{M}\p{N}\p{Sc}]+/gu;
const LINK = /\b(?:https?:\/\/|www\.)[!-~]+/gi;
const ADDRESS_FIELDS = /^(?:from|to):(.*(?:\n[ \t].*)*)/gim;
/** Two Hangul syllables, or a pair from a script without spaces, say as much as a whole word. */
const SHORT = new RegExp(`^[^${UNSPACED}\\p{sc=Hang}]{1,2}$`, 'u');

/** A script without spaces gives each pair of neighbouring characters as a word. */
function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length > 2 && HAS_UNSPACED.test(run)
    ? characters.slice(1).map((second, index) => characters[index] + second)
    : [run];
}

function split(text: string): string[] {
  const words = text.toLowerCase().match(WORD) ?? [];
  return HAS_UNSPACED.test(text) ? words.flatMap((word) => word.match(RUNS) ?? []).flatMap(pairsOf) : words;
}

/** FNV-1a. */
function keyOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash || 1;
}

/** Several classifiers judge and learn the same message in a row, so the last answer is kept. */
function tokenizer(parts: (excerpt: Excerpt) => Record<Word['where'], string[]>): Tokenizer {
  let last: { excerpt: Excerpt; words: Word[] } | undefined;
  return (excerpt) => {
    if (last?.excerpt !== excerpt) {
      const texts = parts(excerpt);
      const from = (where: Word['where']) => texts[where].map((text) => ({ text, where, key: keyOf(text) }));
      last = { excerpt, words: from('header').concat(from('body')) };
    }
    return last.words;
  };
}

/** The language-model paper's words: To, From, Subject and all of the body, without short words and stop words. */
export const contentWords = tokenizer(({ header, subject, text, markup, attachments }) => {
  const kept = (...parts: (string | undefined)[]) =>
    split(parts.join(' ')).filter((word) => !STOP_WORDS.has(word) && !(word.length < 3 && SHORT.test(word)));
  const addresses = Array.from(header.matchAll(ADDRESS_FIELDS), ([, value]) => value);
  return { header: kept(subject, ...addresses), body: kept(text, markup, ...attachments) };
});

/** The naive Bayes paper's words: all that a reader sees, without tags, links or attachments. */
export const visibleWords = tokenizer(({ subject, text }) => ({
  header: split(subject),
  body: split(text.replace(LINK, ' ')),
}));
