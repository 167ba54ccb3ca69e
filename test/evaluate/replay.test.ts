import { expect, test } from 'vitest';
import { replay } from '../../src/evaluate/replay.ts';
import { PAST_MAIL } from '../../src/learning/past-mail.ts';
import { saying } from '../filter/papers/examples.ts';

/** A filter that calls a message spam if its text is "bad", and notes all that happens to it. */
function witness() {
  const events = [];
  const filter = {
    judge({ subject, text }) {
      events.push(`judge ${subject}`);
      return { score: Number(text === 'bad'), cut: 0.5, spam: text === 'bad' };
    },
    async learn(lessons) {
      for (const { excerpt, label, strong } of lessons) {
        events.push(`learn ${excerpt.subject} ${strong ? 'strong' : 'weak'} ${label}`);
      }
    },
    missing: () => (events.some((event) => event.endsWith(' spam')) ? undefined : 'spam'),
  };
  return { events, filter };
}

/** Runs of [count, label, text], numbered from zero. */
function corpus(...runs) {
  return runs
    .flatMap(([count, label, text = '']) => Array(count).fill({ label, text }))
    .map(({ label, text }, n) => ({ label, excerpt: saying(text, { subject: String(n) }) }));
}

const PAST = [
  [500, 'ham'],
  [100, 'spam'],
];

test('full feedback judges each message after the history and then learns its label, for every filter', async () => {
  const [first, second] = [witness(), witness()];
  const messages = corpus([1, 'ham'], [1, 'spam', 'bad'], [1, 'ham']);
  const [outcomes] = await replay(messages, [first.filter, second.filter], { feedback: 'full', history: 1 });
  expect(first.events).toEqual([
    'learn 0 strong ham',
    'judge 1',
    'learn 1 strong spam',
    'judge 2',
    'learn 2 strong ham',
  ]);
  expect(second.events).toEqual(first.events);
  expect(outcomes).toMatchObject([
    { label: 'spam', spam: true },
    { label: 'ham', spam: false },
  ]);
});

test('under moves, mistakes are strong lessons, read mail is weak, and caught spam teaches nothing', async () => {
  const { filter, events } = witness();
  const messages = corpus(...PAST, [1, 'ham', 'bad'], [1, 'spam'], [1, 'spam', 'bad'], [52, 'ham']);
  await replay(messages, [filter], { feedback: 'moves', history: 600 });
  expect(events.slice(events.indexOf('judge 650'))).toEqual([
    'judge 650',
    'learn 600 strong ham',
    'judge 651',
    'learn 601 strong spam',
    'judge 652',
    'judge 653',
    'learn 603 weak ham',
    'judge 654',
  ]);
});

test('under moves, the history is learnt as a first sweep would: capped, weak and mixed', async () => {
  const { filter, events } = witness();
  const [outcomes] = await replay(corpus([600, 'spam'], [4001, 'ham']), [filter], { feedback: 'moves', history: 4600 });
  const learnt = (label) => events.filter((event) => event.endsWith(`weak ${label}`));
  expect([learnt('ham').length, learnt('spam').length, outcomes.length]).toEqual([PAST_MAIL.ham, PAST_MAIL.spam, 1]);
  expect(learnt('spam')[0]).toBe(`learn ${600 - PAST_MAIL.spam} weak spam`);
  expect(events.slice(0, 3)).toEqual(expect.arrayContaining([learnt('ham')[0], learnt('spam')[0]]));
});

test('under moves, nothing is moved until the filter has the lessons that a sweep waits for', async () => {
  const messages = corpus([500, 'ham'], [53, 'spam', 'bad']);
  const [outcomes] = await replay(messages, [witness().filter], { feedback: 'moves', history: 500 });
  expect(outcomes.map(({ spam }) => spam)).toEqual([...Array(51).fill(false), true, true]);
});
