/** How much of a mailbox's past a first sweep learns: the newest spam, and good mail chosen from the newest pool. */
export const PAST_MAIL = { spam: 500, ham: 1000, hamPool: 3000 };

/**
 * Takes the newest message of each source, then the second newest of each, and so on. Unfamiliar good mail is what
 * gets junked, and the newest mail alone is mostly a few busy lists. The choice is returned oldest first.
 */
export function chooseHam<T>(oldestFirst: T[], sourceOf: (item: T) => string, count = PAST_MAIL.ham): T[] {
  const taken = new Map<string, number>();
  return oldestFirst
    .slice(-PAST_MAIL.hamPool)
    .reverse()
    .map((item, age) => {
      const source = sourceOf(item);
      const turn = taken.get(source) ?? 0;
      taken.set(source, turn + 1);
      return { item, age, turn };
    })
    .sort((a, b) => a.turn - b.turn || a.age - b.age)
    .slice(0, count)
    .sort((a, b) => b.age - a.age)
    .map(({ item }) => item);
}

/** Spreads each list evenly through the other, keeping its order: online learners lean to whatever came last. */
export function interleave<T>(ham: T[], spam: T[]): T[] {
  const spread = (items: T[]) => items.map((item, index) => ({ item, place: (index + 0.5) / items.length }));
  return [...spread(ham), ...spread(spam)].sort((a, b) => a.place - b.place).map(({ item }) => item);
}
