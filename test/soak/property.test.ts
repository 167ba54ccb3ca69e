import { test } from 'vitest';
import { HOUR } from '../../src/base/time.ts';
import { holdHeapPromises } from '../property/heaps.ts';
import { openMemoryWorld } from '../property/memory-world.ts';
import { holdPromises } from '../property/random-runs.ts';

test.for([101, 102, 103, 104, 105, 106, 107, 108, 109, 110])(
  'the promises hold through 10,000 random sequences in memory, from seed %i',
  { timeout: HOUR },
  (seed) => holdPromises(openMemoryWorld, { seed, numRuns: 10_000 }),
);

test('housekeeping, restores and chores teach nothing false through 2,000 random sequences', { timeout: HOUR }, () =>
  holdHeapPromises({ seed: 111, numRuns: 2000 }),
);
