import { describe, expect, test } from 'vitest';
import { ham, saying, spam, taught } from './examples.ts';

const ln = Math.log;
const length = (words) => (words + 10) ** 0.9;
const judge = (classifier, text) => classifier.judge(saying(text), 0);

// Four ham tokens, three spam tokens and four types, so with λ = 0.1 the denominators are 4.4 and 3.4.
const LESSONS = [ham('lunch today'), ham('cheap lunch'), spam('cheap cheap pills')];
const CHEAP = ln(2.1 / 3.4 / (1.1 / 4.4));
const PILLS = ln(1.1 / 3.4 / (0.1 / 4.4));
const LUNCH = ln(0.1 / 3.4 / (2.1 / 4.4));

describe('language-model', () => {
  test('the score is the log-likelihood odds over the length, and a new word adds nothing', () => {
    expect(judge(taught('language-model', LESSONS), 'cheap pills pills novel')).toEqual({
      score: expect.closeTo((CHEAP + 2 * PILLS) / length(4), 10),
      cut: 0,
      spam: true,
    });
  });

  test('lost ham raises the threshold five times as far as missed spam lowers it', () => {
    const cutAfter = (lesson) => judge(taught('language-model', [...LESSONS, lesson]), '').cut;
    expect([ham('pills'), spam('lunch'), ham('lunch'), spam('pills')].map(cutAfter)).toEqual([0.05, -0.01, 0, 0]);
  });

  test('a run of mistakes cannot send the threshold out of reach', () => {
    const texts = Array.from({ length: 100 }, (_, n) => `word${n} `.repeat(50));
    const contradictions = texts.flatMap((text) => [spam(text), ham(text)]);
    expect(judge(taught('language-model', [...LESSONS, ...contradictions]), '').cut).toBe(1);
  });

  test('pretrained counts are added to those of incoming mail', () => {
    const pretrained = taught('language-model', LESSONS.slice(2), LESSONS.slice(0, 2));
    expect(judge(pretrained, 'cheap').score).toBeCloseTo(CHEAP / length(1), 10);
  });
});

describe('interpolated-language-model', () => {
  const name = 'interpolated-language-model';

  test('before any lesson it judges by the background alone', () => {
    expect(judge(taught(name, [], LESSONS), 'pills').score).toBeCloseTo(PILLS / length(1), 10);
  });

  test.each([
    [10, 0.5],
    [505, 0.275],
    [1000, 0.05],
    [1200, 0.05],
  ])('after %i messages of each label the background weighs %f', (count, weight) => {
    const incoming = Array.from({ length: count }, () => [ham('pills'), spam('casino')]).flat();
    const inSpam = (1 - weight) * (0.1 / (count + 0.2)) + weight * (1.1 / 3.4);
    const inHam = (1 - weight) * ((count + 0.1) / (count + 0.2)) + weight * (0.1 / 4.4);
    expect(judge(taught(name, incoming, LESSONS), 'pills').score).toBeCloseTo(ln(inSpam / inHam) / length(1), 10);
  });
});

describe('chi-square', () => {
  test("Fisher's method combines the beliefs that are far from one half, each word once", () => {
    // f(pills) = (0.25 + 1) / 1.5 and f(lunch) = 0.25 / 2.5; f(cheap) = (0.25 + 2 * 2/3) / 2.5 is left out.
    // With four degrees of freedom, the tail at -2 ln p is p (1 - ln p).
    const tail = (product) => product * (1 - ln(product));
    const odds = ln(tail((5 / 6) * 0.1)) - ln(tail((1 / 6) * 0.9));
    expect(judge(taught('chi-square', LESSONS), 'cheap pills pills lunch')).toEqual({
      score: expect.closeTo(odds / length(2), 10),
      cut: 0,
      spam: false,
    });
  });

  test('a word missing from the only ham is not held against a message for being in one spam of ten', () => {
    const junk = [spam('agenda'), ...Array.from({ length: 9 }, () => spam('pills'))];
    const classifier = taught('chi-square', [ham('lunch'), ...junk]);
    expect([judge(classifier, 'agenda').spam, judge(classifier, 'pills').spam]).toEqual([false, true]);
  });

  test('thousands of telling words do not underflow', () => {
    const text = Array.from({ length: 2000 }, (_, n) => `word${n}`).join(' ');
    const { score } = judge(taught('chi-square', [ham('lunch'), spam(text)]), text);
    expect(score).toBeGreaterThan(0);
    expect(score).toBeLessThan(10);
  });
});

describe('naive-bayes', () => {
  test('the score is the prior odds plus each occurrence of a word, over the length', () => {
    expect(judge(taught('naive-bayes', LESSONS), 'cheap cheap lunch')).toEqual({
      score: expect.closeTo((ln(1 / 2) + 2 * CHEAP + LUNCH) / length(3), 10),
      cut: 0,
      spam: false,
    });
  });
});

describe('weighted-naive-bayes', () => {
  test('a lesson moves both weights up the gradient of the conditional likelihood', () => {
    const [toSpam, toHam] = [PILLS / length(2), LUNCH / length(2)];
    const before = ln(1 / 2) / length(2) + 4 * toSpam + 4 * toHam;
    expect(judge(taught('weighted-naive-bayes', LESSONS), 'pills lunch').score).toBeCloseTo(before, 10);

    const surprise = 1 - 1 / (1 + Math.exp(-before));
    const spamWeight = 4 + 0.1 * surprise * toSpam;
    const hamWeight = 4 + 0.1 * surprise * toHam;
    // There are now five spam tokens, and the priors are even.
    const after = spamWeight * ln(2.1 / 5.4 / (0.1 / 4.4)) + hamWeight * ln(1.1 / 5.4 / (2.1 / 4.4));
    const corrected = taught('weighted-naive-bayes', [...LESSONS, spam('pills lunch')]);
    expect(judge(corrected, 'pills lunch').score).toBeCloseTo(after / length(2), 10);
  });
});

describe('the ensembles', () => {
  // The seed deals these to members 2, 0, 1, 1, 0 and 2, so member 1 learns the opposite of the others.
  const DEALT = [ham('tea'), ham('tea tea'), ham('pills'), spam('tea'), spam('pills'), spam('pills')];
  const PILLS_BY_MEMBER = [ln(1.1 / 1.2 / (0.1 / 2.2)), -ln(11), ln(11)].map((odds) => odds / length(1));

  test('two members outvote the third, and the score is the middle one', () => {
    expect(judge(taught('bagging-vote', DEALT), 'pills')).toEqual({
      score: expect.closeTo(PILLS_BY_MEMBER[2], 10),
      cut: 0,
      spam: true,
    });
  });

  test('a tree with no test yet follows the vote, and ranks by the mean', () => {
    const mean = PILLS_BY_MEMBER.reduce((sum, score) => sum + score) / 3;
    expect(judge(taught('bagging-tree', DEALT), 'pills')).toEqual({
      score: expect.closeTo(ln(1 + Math.exp(6 * mean)) / 6, 10),
      cut: 0,
      spam: true,
    });
  });

  test('the tree learns a threshold below zero, where a vote is stuck at zero', () => {
    // Spam is all new words and rarer than ham, so every member gives it the prior odds, just below zero.
    const lessons = Array.from({ length: 200 }, (_, n) => (n % 4 === 0 ? spam(`new${n}`) : ham('tea')));
    const verdicts = (name) => ['unseen', 'tea'].map((text) => judge(taught(name, lessons), text).spam);
    expect(verdicts('bagging-vote')).toEqual([false, false]);
    expect(verdicts('bagging-tree')).toEqual([true, false]);
  });
});
