import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { measureHabit } from '../../src/evaluate/habit-measures.ts';
import { HABITS } from '../../src/evaluate/habits.ts';
import { playHabit, ReplayMailbox } from '../../src/evaluate/owner.ts';
import { spamAssassinCorpus } from '../support/corpus.ts';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';

/** Does through IMAP what the replay does in memory. */
function onServer({ owner, junk, trash, sweep }) {
  const paths = { INBOX: 'INBOX', Junk: junk, Trash: trash };
  return {
    deliver: ({ raw }, { place, read }, received) =>
      owner.deliver({ raw }, { folder: paths[place], flags: read ? ['\\Seen'] : [], date: new Date(received) }),
    sweep: (now) => sweep({ now }),
    isInJunk: async (message) => (await owner.copiesOf(message, junk)).length > 0,
    async leave(message, from, { place, read }) {
      if (read) await owner.mark(message, ['\\Seen'], { folder: paths[from] });
      if (place !== from) await owner.drag(message, paths[place], { from: paths[from] });
    },
  };
}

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
