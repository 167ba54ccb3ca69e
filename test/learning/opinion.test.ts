import { expect, test } from 'vitest';
import { seemsMisjunked } from '../../src/learning/opinion.ts';

test.each([
  ['familiar mail', -1.5, 1, true],
  ["a stranger's receipt, which no signal accuses", -0.2, -0.5, true],
  ['spam that copies good words', -0.2, 1.2, false],
  ['doubtful mail', 0.2, -0.5, false],
])('in Junk, %s (score %d, signals %d) is listed as probably good: %s', (_, score, signals, listed) => {
  expect(seemsMisjunked({ score, signals, cut: 0.6 })).toBe(listed);
});
