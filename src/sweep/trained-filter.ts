// For those who only read: files are replaced atomically, so no lock is needed.
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import type { Filter } from '../filter/filter.ts';
import { folderShelf } from '../store/shelf.ts';
import { Lessons, type Teaching } from './lessons.ts';
import { Training } from './training.ts';

export async function loadFilter(account: Account, progress?: Progress): Promise<Filter> {
  return (await Training.open(account, folderShelf(account.stateDir), progress)).filter();
}

/** The account's lessons, oldest first. */
export async function storedExamples(account: Account): Promise<Iterable<Teaching>> {
  const lessons = await Lessons.open(folderShelf(account.stateDir));
  return { [Symbol.iterator]: () => lessons.unpackEach(lessons.all()) };
}
