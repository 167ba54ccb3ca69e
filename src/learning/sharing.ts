// Accounts that share read each other's lessons where they lie. Nothing is copied, so nothing is left to take back.
import type { Account } from '../config/account.ts';
import type { StoredLesson } from '../store/lessons.ts';
import { openStateDir } from '../store/state-dir.ts';
import type { LabelledExcerpt } from './filter.ts';
import { Lessons, overrules } from './lessons.ts';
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
  const said: SharedLesson[] = [];
  for (const { stateDir } of sharesWith) {
    const lessons = await Lessons.open(openStateDir(stateDir)).catch(() => undefined);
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

/** The shared lessons that this account's own leave standing. One person's junk may be what another reads and keeps. */
export function notOverruled(shared: SharedLesson[], own: Lessons): SharedLesson[] {
  const words = own.all(undefined, 'said');
  const corrections = words.filter(({ sketch }) => sketch);
  const vouched = new Set([...words, ...own.all('ham', 'seen')].map((it) => `${it.label} ${it.sender}`));
  return shared.filter((lesson) => {
    const opposite = `${lesson.label === 'spam' ? 'ham' : 'spam'} ${lesson.sender}`;
    if (own.get(lesson.id) || (lesson.sender && vouched.has(opposite))) return false;
    return !corrections.some((word) => overrules(word, lesson));
  });
}
