// Accounts that share read each other's lessons where they lie. Nothing is copied, so nothing is left to take back.
import type { Account } from '../config/account.ts';
import type { StoredLesson } from '../store/lessons.ts';
import { openStateDir } from '../store/state-dir.ts';
import type { LabelledExcerpt } from './filter.ts';
import { Lessons } from './lessons.ts';
import type { PackedLesson } from './model.ts';

/** For each label, from all the others together. It bounds the time of a rebuild. */
const MAX_SHARED = 500;
/** Losing a lesson means rebuilding the model, so the oldest go this many at a time. */
const DROPPED_AT_ONCE = 50;

export type SharedLesson = StoredLesson & PackedLesson;

function unpackShared(lessons: Lessons, lesson: StoredLesson): LabelledExcerpt | undefined {
  try {
    return { ...lessons.unpack(lesson), shared: true };
  } catch {
    return undefined;
  }
}

/** What the owners of the other accounts said last, oldest first. A damaged file is for its own account to report. */
export async function readShared({ sharesWith }: Account): Promise<SharedLesson[]> {
  const others = sharesWith.map(({ stateDir }) => Lessons.open(openStateDir(stateDir)).catch(() => undefined));
  const said: SharedLesson[] = [];
  for (const lessons of await Promise.all(others)) {
    if (!lessons) continue;
    said.push(...lessons.all(undefined, 'said').map((it) => ({ ...it, unpack: () => unpackShared(lessons, it) })));
  }
  const latest = new Map(said.sort((a, b) => a.sequence - b.sequence).map((lesson) => [lesson.id, lesson]));
  return (['ham', 'spam'] as const).flatMap((label) => {
    const labelled = said.filter((lesson) => lesson.label === label && latest.get(lesson.id) === lesson);
    const over = Math.max(0, labelled.length - MAX_SHARED);
    return labelled.slice(Math.ceil(over / DROPPED_AT_ONCE) * DROPPED_AT_ONCE);
  });
}

/**
 * The shared lessons that this account's own leave standing: one person's junk may be what another reads and keeps.
 * Near-copies are the filter's to settle, which ranks a shared correction below the account's own.
 */
export function notOverruled(shared: SharedLesson[], own: Lessons): SharedLesson[] {
  const sendersOf = (lessons: StoredLesson[]): Set<unknown> => new Set(lessons.flatMap(({ sender }) => sender || []));
  const opposed = {
    ham: sendersOf(own.all('spam', 'said')),
    spam: sendersOf([...own.all('ham', 'said'), ...own.all('ham', 'seen')]),
  };
  return shared.filter(({ id, label, sender }) => !own.get(id) && !opposed[label].has(sender));
}
