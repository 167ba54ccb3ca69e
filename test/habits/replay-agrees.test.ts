import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { measureHabit } from '../../src/evaluate/habit-measures.ts';
import { HABITS } from '../../src/evaluate/habits.ts';
import { playHabit, ReplayMailbox } from '../../src/evaluate/owner.ts';
import { spamAssassinCorpus } from '../support/corpus.ts';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { onServer } from './on-server.ts';

describeOnDovecot('a replay in memory', () => {
  const messages = spamAssassinCorpus().slice(2000, 2240);
  const calendar = { history: 120, perDay: 20, start: Math.floor(Date.now() / DAY - 7) * DAY };

  test.each(['drags', 'careless-provider'])(
    'moves the very mail that a server does, for the habit %s',
    async (name) => {
      const replayed = await playHabit(HABITS[name], messages, new ReplayMailbox(), calendar);
      const served = await playHabit(HABITS[name], messages, onServer(await freshMailbox({ past: false })), calendar);
      expect(served).toEqual(replayed);
      expect(measureHabit(served).spamCaught).toBeGreaterThan(5);
    },
  );
});
