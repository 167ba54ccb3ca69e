import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measure } from '../../src/evaluate/measures.ts';

const outcomes = (ham, spam) =>
  Object.entries({ ham, spam }).flatMap(([label, scores]) =>
    scores.map((score) => ({ label, score, cut: 0, spam: score > 0 })),
  );
const times = (count, score) => Array(count).fill(score);
const near = (value, low, high) => ({
  value: expect.closeTo(value, 4),
  low: expect.closeTo(low, 4),
  high: expect.closeTo(high, 4),
});

test("misclassification has Wilson's interval", () => {
  // Two of the examples in Newcombe (1998), "Two-sided confidence intervals for the single proportion".
  const measures = measure(outcomes(times(20, -1), [...times(81, -1), ...times(182, 1)]));
  expect(measures.hamMisclassification).toEqual(near(0, 0, 0.1611));
  expect(measures.spamMisclassification).toEqual(near(81 / 263, 0.2553, 0.3662));
});

test("LAM and its interval agree with the naive Bayes paper's first run", () => {
  // 0.91% of 39,399 ham and 9.40% of 52,790 spam: the paper prints 2.99 (2.83-3.15).
  const { lam } = measure(
    outcomes([...times(358, 1), ...times(39_041, -1)], [...times(4962, -1), ...times(47_828, 1)]),
  );
  expect([lam.value, lam.low, lam.high]).toEqual(
    [0.0299, 0.0283, 0.0315].map((printed) => expect.closeTo(printed, 3.7)),
  );
});

test("1-ROCA has DeLong's interval on the logit scale", () => {
  // Ham beats 0, 0 and 1/2 of the spam, and spam is beaten by 1/3 and 0 of the ham: each variance is 1/36.
  const reach = (1.959964 * Math.sqrt(2 / 36)) / (5 / 36);
  const at = (shift) => 1 / (1 + 5 * Math.exp(-shift));
  expect(measure(outcomes([1, 2, 4], [3, 5])).oneMinusRoca).toEqual(near(1 / 6, at(-reach), at(reach)));
});

test('1-ROCA is the share of pairs in the wrong order, with a tie counting half', () => {
  const scores = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 1 });
  const property = fc.property(scores, scores, (ham, spam) => {
    const wrong = ham.flatMap((a) => spam.map((b) => (Math.sign(a - b) + 1) / 2));
    const { oneMinusRoca, lam } = measure(outcomes(ham, spam));
    expect(oneMinusRoca.value).toBeCloseTo(wrong.reduce((sum, part) => sum + part) / wrong.length, 10);
    for (const { low, value, high } of [oneMinusRoca, lam]) {
      expect(low >= 0 && low <= value && value <= high && high <= 1 && low < high).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a perfect run still admits doubt', () => {
  const { oneMinusRoca, lam } = measure(outcomes(times(50, -1), times(20, 1)));
  expect(oneMinusRoca).toEqual(near(0, 0, 0.1611));
  expect(lam.value).toBeCloseTo(1 / (1 + Math.sqrt(99 * 39)), 10);
});

test('the strict cut may lose two of 2,000 ham, and misses spam that ties with the third', () => {
  const measures = measure(outcomes([9, 8, 5, ...times(1997, 0)], [4, 5, 6, 10]));
  expect(measures.spamMissedAtStrictCut).toBe(0.5);
});

test('without spam, only the ham is measured', () => {
  expect(measure(outcomes([-1, 1], []))).toMatchObject({
    hamMisclassification: { value: 0.5 },
    spamMisclassification: null,
    lam: null,
    oneMinusRoca: null,
    spamMissedAtStrictCut: null,
  });
});
