import { beforeAll, describe, expect, test } from 'vitest';
import { CAUTIONS } from '../../src/config/account.ts';
import { measure } from '../../src/evaluate/measures.ts';
import { replay } from '../../src/evaluate/replay.ts';
import { openFilter } from '../../src/learning/filter.ts';
import { spamAssassinCorpus } from '../support/corpus.ts';
import { Post } from '../support/post.ts';
import { afterLessons, afterPast, exampleOf, movedBy, only } from './fusion-lessons.ts';

let corpus;
beforeAll(async () => {
  const parsed = async (message) => ({ ...(await exampleOf(message.label, message)), message });
  corpus = await Promise.all(spamAssassinCorpus().map(parsed));
});

async function measured(messages, feedback, history) {
  const [outcomes] = await replay(messages, [await openFilter('fusion', 'normal')], { feedback, history });
  return measure(outcomes);
}

const copyOf = async ({ message }) => (await exampleOf(message.label, new Post().again(message))).excerpt;

test('with full feedback, fewer than 0.083% of pairs are ranked wrongly', async () => {
  expect((await measured(corpus, 'full', 0)).oneMinusRoca.value).toBeLessThan(0.00083);
});

test('with lessons from moves alone, at most 0.15% of good mail is moved and 10% of spam missed', async () => {
  const { hamMisclassification, spamMisclassification } = await measured(corpus, 'moves', 2000);
  expect(hamMisclassification.value).toBeLessThanOrEqual(0.0015);
  expect(spamMisclassification.value).toBeLessThanOrEqual(0.1);
});

test('a past of 100 newsletters and no spam costs at most 0.5% of the good mail that follows', async () => {
  const past = only('ham', corpus).slice(0, 100);
  const later = corpus.slice(corpus.indexOf(past.at(-1)) + 1).slice(0, 500);
  expect((await measured([...past, ...later], 'moves', 100)).hamMisclassification.value).toBeLessThanOrEqual(0.005);
});

test.each([1000, 2000, 3000, 4000])('a first sweep after %i messages moves most spam and at most 2 ham', async (n) => {
  const later = corpus.slice(n, n + 1000);
  const moved = movedBy(await afterPast(corpus.slice(0, n)), later);
  expect(only('ham', moved).length).toBeLessThanOrEqual(2);
  expect(only('spam', moved).length / only('spam', later).length).toBeGreaterThanOrEqual(0.85);
});

test.each([5, 20, 100])('%i drags in a row into an empty Junk do not turn good mail into spam', async (drags) => {
  const past = corpus.slice(0, 4000);
  const filter = await afterPast(only('ham', past));
  const dragged = only('spam', past).slice(-drags);
  await filter.learn(dragged.map((example) => ({ ...example, strong: true })));
  expect(movedBy(filter, only('ham', corpus.slice(4000, 5000))).length).toBeLessThanOrEqual(2);
});

test.each([
  ['a large mailbox', () => corpus.slice(0, 4000)],
  ['a small mailbox', () => corpus.slice(3900, 4000)],
  ['ten good messages and an empty Junk', () => only('ham', corpus.slice(3900)).slice(0, 10)],
])('in %s, one drag of any missed spam gets its next copy moved', async (_, past) => {
  const filter = await afterPast(past());
  const saved = filter.save();
  const missed = only('spam', corpus.slice(4000)).filter(({ excerpt }) => !filter.judge(excerpt).spam);
  expect(missed.length).toBeGreaterThan(10);
  for (const spam of missed.slice(0, 20)) {
    const taught = await openFilter('fusion', 'normal', saved);
    await taught.learn([{ ...spam, strong: true }]);
    expect(taught.judge(await copyOf(spam)).spam, spam.excerpt.subject).toBe(true);
  }
});

test('a rescue protects the next copy, however much it looks like spam', async () => {
  const filter = await afterPast(corpus.slice(0, 4000));
  for (const rescued of movedBy(filter, corpus.slice(4000)).slice(0, 20)) {
    await filter.learn([{ ...rescued, label: 'ham', strong: true }]);
    expect(filter.judge(await copyOf(rescued)).spam, rescued.excerpt.subject).toBe(false);
  }
});

test('each level of caution moves less mail than the one before', async () => {
  const saved = (await afterPast(corpus.slice(0, 2000))).save();
  let before = Number.POSITIVE_INFINITY;
  for (const caution of CAUTIONS) {
    const moved = movedBy(await openFilter('fusion', caution, saved), corpus.slice(2000, 4000)).length;
    expect(moved).toBeLessThan(before);
    before = moved;
  }
  expect(before).toBeGreaterThan(200);
});

test('a saved model is about 5 MB, and once restored it judges and learns exactly as the original', async () => {
  const filter = await afterPast(corpus.slice(0, 4000));
  await filter.learn(corpus.slice(4000, 4100).map((example) => ({ ...example, strong: true })));
  const json = JSON.stringify(filter.save());
  expect(json.length).toBeLessThan(5.3e6);
  const restored = await openFilter('fusion', 'normal', JSON.parse(json));
  for (const example of corpus.slice(4050, 4400)) {
    expect(restored.judge(example.excerpt)).toEqual(filter.judge(example.excerpt));
    for (const each of [filter, restored]) await each.learn([example]);
  }
});

describe('after a past of 2,000 messages', () => {
  const edited = (example, edit) => ({ ...example, excerpt: { ...example.excerpt, ...edit(example.excerpt) } });
  const BANNER =
    'CAUTION: This message came from outside the organisation. Do not open links or files unless you know the sender.';
  const withBanner = (example) => edited(example, ({ text }) => ({ text: `${BANNER}\n\n${text}` }));
  const ROUTE =
    'Received: from mx3.newhome.example (mx3.newhome.example [10.2.3.4]) by store7.newhome.example with LMTP';
  const rerouted = (example) =>
    edited(example, ({ header }) => ({ header: `${header.replace(/^To:.*/m, 'To: ann@newhome.example')}${ROUTE}\n` }));

  let past;
  let later;
  let usual;
  function outcomeOf(filter, messages) {
    const moved = movedBy(filter, messages);
    return { ham: only('ham', moved).length, caught: only('spam', moved).length / only('spam', messages).length };
  }
  beforeAll(async () => {
    [past, later] = [corpus.slice(0, 2000), corpus.slice(2000, 3000)];
    usual = outcomeOf(await afterPast(past), later);
  });

  test.each([
    ["a gateway's banner", withBanner],
    ['a banner that a fifth of the mail escapes', (example, n) => (n % 5 > 0 ? withBanner(example) : example)],
    ["a new provider's route", rerouted],
  ])('%s on Junk and new mail, but not on kept mail, is no sign of spam', async (_, change) => {
    const filter = await afterPast(past.map((example, n) => (example.label === 'spam' ? change(example, n) : example)));
    const { ham, caught } = outcomeOf(filter, later.map(change));
    expect(ham).toBeLessThanOrEqual(usual.ham + 2);
    expect(caught).toBeGreaterThan(usual.caught - 0.03);
  });

  test("500 spam stuffed with the owner's usual words get no good mail moved", async () => {
    const [ham, spam] = [only('ham', past), only('spam', past).slice(-500)];
    const words = ham.flatMap(({ excerpt }) => excerpt.text.split(/\s+/, 150));
    const salad = (n) => Array.from({ length: 300 }, (_, k) => words[(7919 * (300 * n + k)) % words.length]).join(' ');
    const stuffed = spam.map((example, n) => {
      return { ...edited(example, ({ text }) => ({ text: `${text.slice(0, 600)}\n${salad(n)}` })), strong: true };
    });
    const { ham: moved, caught } = outcomeOf(await afterLessons([...ham, ...spam, ...stuffed]), later);
    expect(moved).toBeLessThanOrEqual(usual.ham + 1);
    expect(caught).toBeGreaterThan(0.7);
  });

  test('a run of 700 good lessons does not wear the model down', async () => {
    const lessons = [
      ...only('ham', past),
      ...only('spam', past).slice(-500),
      ...only('ham', corpus.slice(3000)).slice(0, 700),
    ];
    expect(outcomeOf(await afterLessons(lessons), later).caught).toBeGreaterThan(usual.caught - 0.05);
  });
});
