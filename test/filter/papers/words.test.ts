import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WordCounts } from '../../../src/filter/papers/word-counts.ts';
import { contentWords, visibleWords } from '../../../src/learning/filter/papers.ts';
import { saying } from './examples.ts';

const textOf = (words) => words.map(({ text }) => text).join(' ');

const MESSAGE = saying('Go to the SALES at http://shop.example/deals for $5', {
  subject: 'An offer',
  header: 'Received: by relay\nFrom: Bob <bob@mailer.example>\nTo: ann@home.example,\n\tcarl\nReply-To: other\n',
  markup: '<font color=red>',
  attachments: ['prices.pdf'],
});

test('the language models read To, From, Subject and the whole body, without short words or stop words', () => {
  expect(textOf(contentWords(MESSAGE))).toBe(
    'offer bob bob mailer example ann home example carl sales http shop example deals font color red prices pdf',
  );
});

test('naive Bayes reads every visible word unstemmed, and no tag, link or attachment', () => {
  expect(textOf(visibleWords(MESSAGE))).toBe('an offer go to the sales at for $5');
});

test('text without spaces becomes pairs of characters, which are not too short to keep', () => {
  expect(textOf(contentWords(saying('免费发票VIP会员 무료 Скидка')))).toBe('免费 费发 发票 vip 会员 무료 скидка');
});

test('the table of counts agrees with a plain tally, through growth and a restore', () => {
  const keys = fc.array(fc.oneof(fc.integer(), fc.nat(50)).filter(Boolean), { maxLength: 400, size: 'max' });
  const property = fc.property(fc.array(fc.tuple(keys, fc.constantFrom('ham', 'spam')), { minLength: 10 }), (all) => {
    const counts = new WordCounts();
    const tally = new Map();
    for (const [message, label] of all) {
      counts.add(
        message.map((key) => ({ key })),
        label,
      );
      for (const key of message) tally.set(key, (tally.get(key) ?? 0) + Number(label === 'spam'));
    }
    const restored = new WordCounts(counts.save());
    expect([...tally.keys()].map((key) => restored.count(restored.find(key), 'spam'))).toEqual([...tally.values()]);
    expect([restored.types, restored.tokens]).toEqual([tally.size, counts.tokens]);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('an endless vocabulary is kept within bounds by forgetting the rarest words', () => {
  const counts = new WordCounts(undefined, 1000);
  for (let key = 2; key < 20_002; key++) counts.add([{ key: 1 }, { key }], 'spam');
  expect(counts.types).toBeLessThanOrEqual(1000);
  expect(counts.count(counts.find(1), 'spam')).toBe(20_000);
});
