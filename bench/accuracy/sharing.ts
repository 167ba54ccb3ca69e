import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listCorpus } from '../../src/corpus/trec-index.ts';
import { habitFigures, measureHabit } from '../../src/evaluate/habit-measures.ts';
import { HABITS } from '../../src/evaluate/habits.ts';
import { playHabit, ReplayMailbox } from '../../src/evaluate/owner.ts';
import { openStateDir } from '../../src/store/state-dir.ts';
import { calendarOf } from './habits.ts';

const PAST_OF_NEW_ACCOUNT = 20;

/**
 * Splits a corpus over two accounts. The owner of the first drags its spam. The second is new: it has the later half, a
 * few good messages and an empty Junk, and its owner only deletes. Gives its figures alone, and sharing with the first.
 */
export async function playSharing(index: string): Promise<{ alone: string[]; sharing: string[] }> {
  const all = listCorpus(index);
  const { history, next, perDay } = calendarOf(all.length);
  const messages = all.slice(0, history + next);
  const [earlier, later] = [messages.slice(0, messages.length / 2), messages.slice(messages.length / 2)];
  const stateDir = mkdtempSync(join(tmpdir(), 'mailsweep-share-'));
  try {
    const first = new ReplayMailbox({}, openStateDir(stateDir));
    await playHabit(HABITS['empty-junk-drags'], earlier, first, { history: perDay * 2, perDay });

    const past = later.filter(({ label }) => label === 'ham').slice(0, PAST_OF_NEW_ACCOUNT);
    const mail = [...past, ...later.slice(later.findLastIndex((message) => past.includes(message)) + 1)];
    const play = async (sharesWith: { name: string; stateDir: string }[]): Promise<string[]> => {
      const second = new ReplayMailbox({ sharesWith });
      return habitFigures(
        measureHabit(await playHabit(HABITS.deletes, mail, second, { history: past.length, perDay })),
      );
    };
    return { alone: await play([]), sharing: await play([{ name: 'first', stateDir }]) };
  } finally {
    rmSync(stateDir, { recursive: true });
  }
}
