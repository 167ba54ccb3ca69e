import { Failure } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import { countCorpus, readCorpus } from '../corpus/trec-index.ts';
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

export async function openCorpus(index: string): Promise<Corpus> {
  const size = await countCorpus(index);
  if (size === 0) throw new Failure('permanent', `${index} lists no messages`);
  return { name: index, size, messages: readCorpus(index) };
}

/** An account's lessons, mixed as they are when its model is rebuilt: `train` stores them one label after the other. */
export async function lessonsCorpus(account: Account): Promise<Corpus> {
  const lessons = Array.from(await storedExamples(account), ({ id, label, excerpt }) => ({ path: id, label, excerpt }));
  if (lessons.length === 0) {
    throw new Failure('permanent', `${account.name} has no lessons yet: run "mailsweep sweep" or "mailsweep train"`);
  }
  const labelled = (wanted: Label) => lessons.filter(({ label }) => label === wanted);
  const messages = interleave(labelled('ham'), labelled('spam'));
  return { name: `the lessons of ${account.name}`, size: messages.length, messages };
}
