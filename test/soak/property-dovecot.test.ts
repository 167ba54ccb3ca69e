import { test } from 'vitest';
import { HOUR } from '../../src/base/time.ts';
import { openDovecotWorld } from '../property/dovecot-world.ts';
import { holdPromises } from '../property/random-runs.ts';

test.for([201, 202, 203, 204])(
  'the promises hold through 500 random sequences on Dovecot, from seed %i',
  { timeout: HOUR },
  (seed) => holdPromises(openDovecotWorld, { seed, numRuns: 500, endOnFailure: true }),
);
