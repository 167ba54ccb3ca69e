import { advice, Failure } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import { listCorpus, readCorpus } from '../corpus/trec-index.ts';
import type { Label } from '../filter/classifier.ts';
import { interleave } from '../learning/past-mail.ts';
import { storedExamples } from '../learning/trained-filter.ts';
import type { Labelled } from './replay.ts';

/** Labelled mail in the order of its arrival. */
export interface Corpus {
  name: string;
  size: number;
  messages: Iterable<Labelled & { path: string }> | AsyncIterable<Labelled & { path: string }>;
}

export function openCorpus(index: string): Corpus {
  const size = listCorpus(index).length;
  if (size === 0) throw new Failure('permanent', { code: 'empty-index', cause: `${index} lists no messages` });
  return { name: index, size, messages: readCorpus(index) };
}

/** An account's lessons, mixed as they are when its model is rebuilt: `train` stores them one label after the other. */
export async function lessonsCorpus(account: Account): Promise<Corpus> {
  const lessons = Array.from(await storedExamples(account), ({ id, label, excerpt }) => ({ path: id, label, excerpt }));
  if (lessons.length === 0) {
    throw new Failure('permanent', {
      code: 'no-lessons',
      cause: `${account.name} has no lessons yet`,
      remedy: advice`run ${{ command: 'mailsweep sweep' }} or ${{ command: 'mailsweep train' }}`,
    });
  }
  const labelled = (wanted: Label) => lessons.filter(({ label }) => label === wanted);
  const messages = interleave(labelled('ham'), labelled('spam'));
  return { name: `the lessons of ${account.name}`, size: messages.length, messages };
}

export function checkHistory({ name, size }: Corpus, history: number): void {
  if (history < size) return;
  const cause = `--history ${history} leaves nothing to judge: ${name} has only ${size}`;
  throw new Failure('usage', { code: 'history-too-long', cause });
}
