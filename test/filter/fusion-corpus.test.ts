import { beforeAll, expect, test } from 'vitest';
import { CAUTIONS } from '../../src/config/account.ts';
import { measure } from '../../src/evaluate/measures.ts';
import { replay } from '../../src/evaluate/replay.ts';
import { openFilter } from '../../src/learning/filter.ts';
import { spamAssassinCorpus } from '../support/corpus.ts';
import { Post } from '../support/post.ts';
import { afterPast, exampleOf, movedBy, only } from './fusion-lessons.ts';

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

test.each([
  [1000, 2],
  // Four of these are one thread on money, from a group that the past has not seen.
  [2000, 5],
  [3000, 2],
  [4000, 2],
])('a first sweep after %i messages moves most spam and at most %i ham', async (n, mostHam) => {
  const later = corpus.slice(n, n + 1000);
  const moved = movedBy(await afterPast(corpus.slice(0, n)), later);
  expect(only('ham', moved).length).toBeLessThanOrEqual(mostHam);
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
