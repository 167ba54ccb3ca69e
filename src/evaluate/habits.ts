import type { Label } from '../filter/classifier.ts';

export type Place = 'INBOX' | 'Junk' | 'Trash';

/** Where a message is left, and whether it has been opened. */
export interface Fate {
  place: Place;
  read: boolean;
}

/** What an owner does with their mail. */
export interface Habit {
  /** Where earlier mail lies at the first sweep. Mail of a label that is left out is gone. */
  past: Partial<Record<Label, Fate>>;
  /** What they do each day with new mail in the inbox. */
  inbox: Record<Label, Fate>;
  /** What they do with good mail in Junk. Without this they never look there. */
  rescue?: Fate;
  /** The share of new mail that the provider delivers to Junk. */
  junked?: Record<Label, number>;
}

const KEEP: Fate = { place: 'INBOX', read: true };
const IGNORE: Fate = { place: 'INBOX', read: false };
const JUNK: Fate = { place: 'Junk', read: false };
const DELETE: Fate = { place: 'Trash', read: false };
const READ_AND_DELETE: Fate = { place: 'Trash', read: true };

const DRAGS: Habit = { past: { ham: KEEP, spam: JUNK }, inbox: { ham: KEEP, spam: JUNK }, rescue: KEEP };
const DELETES: Habit = { past: { ham: KEEP, spam: JUNK }, inbox: { ham: KEEP, spam: DELETE } };

export const HABITS = {
  drags: DRAGS,
  deletes: DELETES,
  'reads-all': { past: { ham: KEEP, spam: JUNK }, inbox: { ham: KEEP, spam: KEEP } },
  'never-reads': { past: { ham: IGNORE, spam: JUNK }, inbox: { ham: IGNORE, spam: JUNK }, rescue: IGNORE },
  'inbox-zero': { past: { ham: READ_AND_DELETE, spam: JUNK }, inbox: { ham: READ_AND_DELETE, spam: READ_AND_DELETE } },
  'careless-provider': { ...DELETES, junked: { ham: 0.1, spam: 0.5 } },
  'empty-junk-drags': { ...DRAGS, past: { ham: KEEP } },
  'empty-junk-deletes': { ...DELETES, past: { ham: KEEP, spam: DELETE } },
} satisfies Record<string, Habit>;

export type HabitName = keyof typeof HABITS;
export const HABIT_NAMES = Object.keys(HABITS) as HabitName[];
