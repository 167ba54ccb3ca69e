// For those who only read: files are replaced atomically, so no lock is needed.
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import { openStateDir } from '../store/state-dir.ts';
import type { Filter } from './filter.ts';
import { type Lesson, Lessons } from './lessons.ts';
import { Training } from './training.ts';

export async function loadFilter(account: Account, progress?: Progress): Promise<Filter> {
  return (await Training.open(account, openStateDir(account.stateDir), progress)).filter();
}

/** The account's lessons, oldest first. */
export async function storedExamples(account: Account): Promise<Iterable<Lesson>> {
  const lessons = await Lessons.open(openStateDir(account.stateDir));
  return { [Symbol.iterator]: () => lessons.unpackEach(lessons.all()) };
}
