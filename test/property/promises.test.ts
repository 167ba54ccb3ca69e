import { test } from 'vitest';
import { describeOnDovecot } from '../support/fixture.ts';
import { openDovecotWorld } from './dovecot-world.ts';
import { holdHeapPromises } from './heaps.ts';
import { openMemoryWorld } from './memory-world.ts';
import { holdPromises } from './random-runs.ts';

test('the promises hold through 1,000 random sequences in memory', () =>
  holdPromises(openMemoryWorld, { seed: 1, numRuns: 1000 }));

test('housekeeping, restores and chores teach nothing false through 100 random sequences', () =>
  holdHeapPromises({ seed: 3, numRuns: 100 }));

describeOnDovecot('on Dovecot', () => {
  // Shrinking on a real server takes minutes. Play the sequence in memory to shrink it.
  test('the promises hold through 100 random sequences', () =>
    holdPromises(openDovecotWorld, { seed: 2, numRuns: 100, endOnFailure: true }));
});
