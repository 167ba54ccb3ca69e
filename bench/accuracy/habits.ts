import { basename, dirname, resolve } from 'node:path';
import { listCorpus } from '../../src/corpus/trec-index.ts';
import { HABIT_HEADINGS, habitFigures, measureHabit } from '../../src/evaluate/habit-measures.ts';
import { HABITS, type Habit } from '../../src/evaluate/habits.ts';
import { type LabelledMessage, playHabit, ReplayMailbox } from '../../src/evaluate/owner.ts';
import { junkedByProvider } from '../../test/support/junked.ts';

/** A larger corpus stands for a busier mailbox with a longer past. Each plays two to three weeks. */
export function calendarOf(size: number): { history: number; next: number; perDay: number } {
  if (size >= 4000) return { history: 2000, next: 2000, perDay: 125 };
  if (size >= 1500) return { history: 400, next: 1100, perDay: 50 };
  return { history: Math.min(100, Math.floor(size / 2)), next: 250, perDay: 12 };
}

const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

async function probablyGood(mailbox: ReplayMailbox, messages: LabelledMessage[]): Promise<string> {
  const shareOf = async (label: string): Promise<string> => {
    const { junked, listed } = await junkedByProvider(mailbox, messages, label);
    return `${listed} of ${junked} ${label}`;
  };
  return `${await shareOf('ham')}, ${await shareOf('spam')}`;
}

/** Prints a Markdown table for each corpus: what `evaluate --owner all` gives on its first weeks. */
export async function printHabits(indexes: string[]): Promise<void> {
  for (const index of indexes) {
    const all = listCorpus(index);
    const { history, next, perDay } = calendarOf(all.length);
    const messages = all.slice(0, history + next);
    const name = basename(dirname(resolve(index)));
    console.log(`\n${name}: a past of ${history}, then ${messages.length - history} at ${perDay} a day\n`);
    printRow(['Habit', ...HABIT_HEADINGS]);
    printRow(['---', ...HABIT_HEADINGS.map(() => '---')]);
    let listed = '';
    for (const [habitName, habit] of Object.entries<Habit>(HABITS)) {
      const mailbox = new ReplayMailbox();
      const deliveries = await playHabit(habit, messages, mailbox, { history, perDay });
      printRow([`\`${habitName}\``, ...habitFigures(measureHabit(deliveries))]);
      if (habit.junked) listed = await probablyGood(mailbox, messages);
    }
    console.log(`\nListed as probably good, of what the careless provider junked: ${listed}`);
  }
}
