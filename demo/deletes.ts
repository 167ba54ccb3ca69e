import { DAY } from '../src/base/time.ts';
import { measureHabit } from '../src/evaluate/habit-measures.ts';
import { HABITS } from '../src/evaluate/habits.ts';
import { playHabit } from '../src/evaluate/owner.ts';
import { onServer } from '../test/habits/on-server.ts';
import { openMailbox } from '../test/support/mailbox.ts';
import type { Stage } from './stage.ts';

/** A position in the corpus, and how much of it is played from there. */
const FIRST = 4000;
const [PAST, DAYS, PER_DAY] = [400, 6, 50];

/** Plays some days on a second mailbox, with the clock set forward between its sweeps. */
export async function showOwnerWhoDeletes({ server, corpus }: Stage) {
  console.log('\n4. Another owner never drags and never opens Junk: they read good mail, and delete missed spam.');
  console.log(`   After a past of ${PAST} messages, ${PER_DAY} arrive each day and one sweep runs.\n`);
  const box = await openMailbox(server, { past: false });
  try {
    const messages = corpus.slice(FIRST, FIRST + PAST + DAYS * PER_DAY);
    const calendar = { history: PAST, perDay: PER_DAY, start: Date.now() - DAYS * DAY };
    const mailbox = onServer(box);
    const inferred: number[] = [];
    async function sweep(now: number) {
      const report = await mailbox.sweep(now);
      inferred.push(report.inferred.spam);
      return report;
    }
    const deliveries = await playHabit(HABITS.deletes, messages, { ...mailbox, sweep }, calendar);
    for (let day = 1; day <= DAYS; day++) {
      const { ham, hamMoved, spam, spamCaught } = measureHabit(deliveries.slice((day - 1) * PER_DAY, day * PER_DAY));
      const sorted = `${spamCaught} of ${spam} spam caught, ${hamMoved} of ${ham} good messages moved`;
      console.log(`   Day ${day}: ${sorted}; spam lessons inferred: ${inferred[day]}`);
    }
  } finally {
    await box.close();
  }
}
