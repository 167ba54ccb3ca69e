import { beforeAll, describe, expect, test } from 'vitest';
import { measure } from '../../../src/evaluate/measures.ts';
import { PAPER_CLASSIFIERS } from '../../../src/learning/filter/papers.ts';
import { CAUTION_STEPS } from '../../../src/learning/filter.ts';
import { parseMessage } from '../../../src/mail/parse.ts';
import { spamAssassinCorpus } from '../../support/corpus.ts';
import { ham, saying, spam, taught } from './examples.ts';

const repeated = (...lessons) => Array.from({ length: 31 }, () => lessons).flat();

let mail;
beforeAll(async () => {
  const sample = spamAssassinCorpus().filter((_, n) => n >= 600 && n % 4 === 0);
  mail = await Promise.all(sample.map(async ({ raw, label }) => ({ input: await parseMessage(raw), label })));
});

function outcomesOf(classifier, messages) {
  return messages.map((message) => {
    const verdict = classifier.judge(message.input, 0);
    classifier.learn(message);
    return { ...verdict, label: message.label };
  });
}

describe.each(Object.entries(PAPER_CLASSIFIERS))('%s', (name, { create }) => {
  test('it ranks real mail well, with few ties', () => {
    const outcomes = outcomesOf(create(), mail).slice(200);
    expect(measure(outcomes).oneMinusRoca.value).toBeLessThan(0.0146);
    expect(new Set(outcomes.map(({ score }) => score)).size).toBeGreaterThan(0.95 * outcomes.length);
  });

  test('after a restore it judges and goes on learning exactly as before', () => {
    const classifier = taught(name, mail.slice(50, 250), mail.slice(0, 50));
    const restored = create(JSON.parse(JSON.stringify(classifier.save())));
    expect(outcomesOf(restored, mail.slice(250, 350))).toEqual(outcomesOf(classifier, mail.slice(250, 350)));
  });

  test('it refuses a saved model that is not its own', () => {
    const cutShort = JSON.stringify(create().save()).replace(/"table":"....../, '"table":"');
    for (const saved of [null, 'text', {}, [], JSON.parse(cutShort)]) expect(() => create(saved)).toThrow();
  });

  test('each level of caution raises the cut, so that less is called spam', () => {
    const classifier = taught(name, mail.slice(0, 200));
    const caught = Object.values(CAUTION_STEPS).map(
      (caution) => mail.slice(200, 500).filter(({ input }) => classifier.judge(input, caution).spam).length,
    );
    const cuts = Object.values(CAUTION_STEPS).map((caution) => classifier.judge(mail[200].input, caution).cut);
    expect(cuts).toEqual([...new Set(cuts)].sort((a, b) => a - b));
    // A tree's scores come in steps, so two levels may happen to agree on a sample.
    expect(caught).toEqual(caught.toSorted((a, b) => b - a));
    expect(new Set(caught).size).toBeGreaterThanOrEqual(3);
  });

  test('with lessons of one label only, nothing is spam at any caution', () => {
    for (const lessons of [[], repeated(spam('pills')), repeated(ham('lunch'))]) {
      expect(taught(name, lessons).judge(saying('pills'), CAUTION_STEPS.low).spam).toBe(false);
    }
  });

  test('it names the heaviest words each way, and where they were', () => {
    const classifier = taught(name, repeated(ham('lunch lunch agenda'), ham('lunch'), spam('pills')));
    const evidence = classifier.explain(saying('agenda novel Lunch', { subject: 'PILLS' }), 1);
    expect(evidence.map(({ feature, where, weight }) => [feature, where, Math.sign(weight)]).sort()).toEqual([
      ['lunch', 'body', -1],
      ['pills', 'header', 1],
    ]);
  });

  test.each([
    ['Chinese', '明天下午开会讨论项目', '免费领取现金大奖', '请来开会', '快来领取大奖'],
    ['Thai', 'พรุ่งนี้ประชุมโครงการ', 'รับเงินฟรีทันที', 'ประชุม', 'เงินฟรี'],
    ['Arabic', 'اجتماع المشروع غدا', 'اربح جائزة مجانية', 'اجتماع', 'جائزة'],
    ['the names of built-in properties', 'constructor toString', '__proto__ valueOf', 'constructor', '__proto__'],
  ])('it learns from %s', (_, good, bad, newGood, newBad) => {
    const classifier = create(taught(name, repeated(ham(good), spam(bad))).save());
    expect([newGood, newBad].map((text) => classifier.judge(saying(text), 0).spam)).toEqual([false, true]);
  });

  test('messages without a word leave every score finite', () => {
    const lessons = [...repeated(ham(''), spam('')), ...repeated(ham('lunch'), spam('pills'), spam(''))];
    expect(outcomesOf(create(), lessons).filter(({ score }) => !Number.isFinite(score))).toEqual([]);
  });
});
