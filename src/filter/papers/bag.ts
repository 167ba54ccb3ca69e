import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import type { Classifier, Evidence, Example } from '../classifier.ts';
import { naiveBayesScore } from './naive-bayes.ts';
import { Unigram } from './unigram.ts';
import { evidenceOf, ODDS_STEP, UNDECIDED, verdictOf, type Word } from './verdict.ts';
import { MAX_WORDS } from './word-counts.ts';

/** Odd, so that a vote has a winner. */
const MEMBERS = 3;
const SEED = 3;

const Saved = z.array(z.looseObject({})).check(z.length(MEMBERS));

/** Which member gets lesson number `lesson`: random, yet the same on every run and after a restore. */
function memberFor(lesson: number): number {
  return createHash('sha256').update(`${SEED} ${lesson}`).digest().readUInt32BE() % MEMBERS;
}

export function meanOf(scores: number[]): number {
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/** It is above a cut just when a majority is, and unlike a count of votes it ranks every message. */
export function medianOf(scores: number[]): number {
  return scores.toSorted((a, b) => a - b)[(MEMBERS - 1) / 2] ?? 0;
}

/** Several naive Bayes filters, of which each lesson reaches one. */
export class Bag {
  readonly #members: Unigram[];

  constructor(saved?: unknown) {
    const states = z.optional(Saved).parse(saved);
    this.#members = Array.from({ length: MEMBERS }, (_, index) => new Unigram(states?.[index], MAX_WORDS / 2));
  }

  get ready(): boolean {
    return this.#members.some((member) => member.ready);
  }

  /** Each member's score, which is zero until it has seen both labels. */
  scores(words: Word[]): number[] {
    return this.#members.map((member) => naiveBayesScore(member, words));
  }

  learn({ input: words, label }: Example<Word[]>): void {
    const lessons = this.#members.reduce((sum, { messages }) => sum + messages.ham + messages.spam, 0);
    this.#members[memberFor(lessons)]?.add(words, label);
  }

  explain(words: Word[], count: number): Evidence[] {
    const weightOf = (key: number) => meanOf(this.#members.map((member) => member.logRatio(key)));
    return evidenceOf(words, weightOf, count);
  }

  save(): unknown {
    return this.#members.map((member) => member.save());
  }
}

export function baggingVote(saved?: unknown): Classifier<Word[]> {
  const bag = new Bag(saved);
  return {
    judge: (words, caution) => (bag.ready ? verdictOf(medianOf(bag.scores(words)), caution, ODDS_STEP) : UNDECIDED),
    learn: (example) => bag.learn(example),
    pretrain: (example) => bag.learn(example),
    explain: (words, count) => bag.explain(words, count),
    save: () => bag.save(),
  };
}
