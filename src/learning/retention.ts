/** For each label, so that one label never evicts the other. */
export const MAX_LESSONS = 1500;
/** Corrections are kept before all else, but leave room for new mail. */
const MAX_PROTECTED = 1000;

export interface Retainable {
  strong: boolean;
  source: string;
}

/**
 * Keeps the lessons of one label that are most worth having, in their order. The first to go are weak, old and from the
 * commonest sources. `room` is the most that the `sizeOf` of those kept may add up to.
 */
export function retain<T extends Retainable>(
  oldestFirst: T[],
  sizeOf: (lesson: T) => number = () => 0,
  room = Number.POSITIVE_INFINITY,
): T[] {
  const newerFromSource = new Map<string, number>();
  let corrections = 0;
  const ranked = oldestFirst.toReversed().map((lesson, age) => {
    const turn = (newerFromSource.get(lesson.source) ?? 0) + 1;
    newerFromSource.set(lesson.source, turn);
    return { lesson, staleness: lesson.strong && ++corrections <= MAX_PROTECTED ? 0 : (age + 1) * turn };
  });
  const kept = new Set<T>();
  let used = 0;
  for (const { lesson } of ranked.sort((a, b) => a.staleness - b.staleness).slice(0, MAX_LESSONS)) {
    used += sizeOf(lesson);
    if (used <= room) kept.add(lesson);
  }
  return oldestFirst.filter((lesson) => kept.has(lesson));
}
