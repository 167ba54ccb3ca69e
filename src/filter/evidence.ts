import type { Evidence } from './classifier.ts';

/** Up to `count` each way, heaviest first. */
export function heaviest(evidence: Evidence[], count: number): Evidence[] {
  const left = { spam: count, ham: count };
  return evidence
    .toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .filter(({ weight }) => weight !== 0 && left[weight > 0 ? 'spam' : 'ham']-- > 0);
}
