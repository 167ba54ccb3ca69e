import { expect, test } from 'vitest';
import { bestTest } from '../../../src/filter/papers/best-test.ts';
import { DecisionTree } from '../../../src/filter/papers/decision-tree.ts';

const instances = (labels, scoresOf) => [...labels].map((label, n) => ({ scores: scoresOf(n), spam: label === 's' }));

function treeOf(all) {
  const tree = new DecisionTree();
  for (const instance of all) tree.add(instance);
  return tree;
}

test('the best test is halfway between two scores of the member that separates the labels', () => {
  // Member 1 saves all 8 bits of the labels, for the 3 that name its threshold. Member 0 saves none.
  expect(bestTest(instances('hhhhssss', (n) => [n % 2, n]))).toEqual({ member: 1, threshold: 3.5 });
});

test('a test that saves fewer bits than its threshold costs is not made', () => {
  // The best cut, after hhh, leaves 5 * H(1/5) = 3.6 bits of 8: it pays. With the labels mixed, none does.
  expect(bestTest(instances('hhhshsss', (n) => [n]))).toEqual({ member: 0, threshold: 2.5 });
  expect(bestTest(instances('hshshshs', (n) => [n]))).toBeUndefined();
});

test('each member gets a threshold of its own', () => {
  const grid = Array.from({ length: 500 }, (_, n) => [n % 10, Math.floor(n / 10) % 10]);
  const tree = treeOf(grid.map((scores) => ({ scores, spam: scores[0] > 2 && scores[1] > 6 })));
  const corners = [
    [3, 7],
    [2, 7],
    [3, 6],
  ];
  expect(corners.map((scores) => tree.saysSpam(scores))).toEqual([true, false, false]);
});

test('a threshold follows the mail, and the tree keeps a bounded number of instances', () => {
  const era = (count, threshold) =>
    Array.from({ length: count }, (_, n) => ({ scores: [n % 10], spam: n % 10 > threshold }));
  expect(treeOf(era(1000, 2)).saysSpam([5])).toBe(true);
  const tree = treeOf([...era(5000, 2), ...era(4000, 7)]);
  expect(tree.saysSpam([5])).toBe(false);
  expect(tree.save().instances.length).toBeLessThan(4000);
});

test('where nearly all lessons are spam, the leaf that holds the ham is still ham', () => {
  const tree = treeOf(instances(`${'s'.repeat(200)}${'hss'.repeat(20)}`, (n) => [n < 200 ? 1 : 0]));
  expect([tree.saysSpam([0]), tree.saysSpam([1])]).toEqual([false, true]);
});
