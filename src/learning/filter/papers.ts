import type { ClassifierName } from '../../config/account.ts';
import { type Classifier, reading } from '../../filter/classifier.ts';
import { baggingVote } from '../../filter/papers/bag.ts';
import { baggingTree } from '../../filter/papers/bagging-tree.ts';
import { chiSquare } from '../../filter/papers/chi-square.ts';
import { languageModel } from '../../filter/papers/language-model.ts';
import { naiveBayes } from '../../filter/papers/naive-bayes.ts';
import type { Word } from '../../filter/papers/verdict.ts';
import { weightedNaiveBayes } from '../../filter/papers/weighted-naive-bayes.ts';
import type { Excerpt } from '../../mail/excerpt.ts';
import { STOP_WORDS } from './plain-text.ts';
import type { TextClassifier } from './scorer.ts';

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

function wordsOf(header: string[], body: string[]): Word[] {
  const from = (where: Word['where'], texts: string[]) => texts.map((text) => ({ text, where, key: keyOf(text) }));
  return from('header', header).concat(from('body', body));
}

/** The language-model paper's words: To, From, Subject and all of the body, without short words and stop words. */
export function contentWords({ header, subject, text, markup, attachments }: Excerpt): Word[] {
  const kept = (...parts: (string | undefined)[]) =>
    split(parts.join(' ')).filter((word) => !STOP_WORDS.has(word) && !(word.length < 3 && SHORT.test(word)));
  const addresses = Array.from(header.matchAll(ADDRESS_FIELDS), ([, value]) => value);
  return wordsOf(kept(subject, ...addresses), kept(text, markup, ...attachments));
}

/** The naive Bayes paper's words: all that a reader sees, without tags, links or attachments. */
export function visibleWords({ subject, text }: Excerpt): Word[] {
  return wordsOf(split(subject), split(text.replace(LINK, ' ')));
}

function paper(
  read: (excerpt: Excerpt) => Word[],
  create: (saved?: unknown) => Classifier<Word[]>,
  unit = 1,
): TextClassifier {
  // They share their words and counts, so they share a revision.
  return { ...reading(read, { revision: 2, create }), unit };
}

/** The classifiers of two papers from the TREC 2005 spam track. See docs/papers.md. */
export const PAPER_CLASSIFIERS: Record<Exclude<ClassifierName, 'fusion'>, TextClassifier> = {
  'language-model': paper(contentWords, (saved) => languageModel('incoming', saved)),
  'interpolated-language-model': paper(contentWords, (saved) => languageModel('background', saved)),
  'chi-square': paper(contentWords, chiSquare, 0.5),
  'naive-bayes': paper(visibleWords, naiveBayes),
  'weighted-naive-bayes': paper(visibleWords, weightedNaiveBayes, 5),
  'bagging-vote': paper(visibleWords, baggingVote),
  'bagging-tree': paper(visibleWords, baggingTree),
};
