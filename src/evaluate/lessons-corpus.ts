import { Failure } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import type { Label } from '../filter/classifier.ts';
import { interleave } from '../learning/past-mail.ts';
import { storedExamples } from '../learning/trained-filter.ts';
import type { Corpus } from './evaluation.ts';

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
