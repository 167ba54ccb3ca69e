import fc from 'fast-check';
import { play } from './play.ts';
import { sequences } from './steps.ts';
import type { OpenWorld } from './world.ts';

/** Plays `numRuns` random sequences. A failure names the broken promise and a shrunk sequence that breaks it. */
export function holdPromises(open: OpenWorld, options: { seed: number; numRuns: number; endOnFailure?: boolean }) {
  const property = fc.asyncProperty(sequences, async (sequence) => void (await play(open, sequence)));
  // The bias towards short sequences would leave little for a sweep to get wrong.
  return fc.assert(property, { unbiased: true, includeErrorInReport: true, ...options });
}
