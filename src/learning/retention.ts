import type { StoredLesson } from '../store/lessons.ts';

/** For each label, so that one label never evicts the other. */
export const MAX_LESSONS = 1500;
/** For each label. With the other files, this keeps an account's state under 25 MB. */
const MAX_BYTES = 7_000_000;
/** Corrections are kept before all else, but leave room for new mail. */
const MAX_PROTECTED = 1000;
/** Losing a lesson means rebuilding the model, so a full account makes room for this many at a time. */
const EVICTED_AT_ONCE = 50;

export type Retainable = Pick<StoredLesson, 'grade' | 'strong' | 'source'>;

const isInferred = ({ grade }: Retainable): boolean => grade === 'inferred';

/** The lessons of one label, best first. Last come the inferred, the old and those from the commonest sources. */
function byWorth<T extends Retainable>(oldestFirst: T[]): T[] {
  const newerFromSource = new Map<string, number>();
  let corrections = 0;
  return oldestFirst
    .toReversed()
    .map((lesson, age) => {
      const turn = (newerFromSource.get(lesson.source) ?? 0) + 1;
      newerFromSource.set(lesson.source, turn);
      return { lesson, staleness: lesson.strong && ++corrections <= MAX_PROTECTED ? 0 : (age + 1) * turn };
    })
    .sort((a, b) => Number(isInferred(a.lesson)) - Number(isInferred(b.lesson)) || a.staleness - b.staleness)
    .map(({ lesson }) => lesson);
}

/** As many lessons of one label as an account can keep, in their order. */
export function retain<T extends Retainable>(oldestFirst: T[]): T[] {
  const kept = new Set(byWorth(oldestFirst).slice(0, MAX_LESSONS));
  return oldestFirst.filter((lesson) => kept.has(lesson));
}

/** The lessons of one label that have to go. */
export function surplusOf(oldestFirst: StoredLesson[]): StoredLesson[] {
  const ranked = byWorth(oldestFirst);
  let bytes = 0;
  const over = ranked.findIndex(({ excerpt }, place) => {
    bytes += excerpt.length;
    return place === MAX_LESSONS || bytes > MAX_BYTES;
  });
  if (over < 0) return [];
  const batch = ranked.slice(Math.min(over, ranked.length - EVICTED_AT_ONCE));
  // No room is made at the cost of a higher grade.
  return ranked.slice(over).every(isInferred) ? batch.filter(isInferred) : batch;
}
