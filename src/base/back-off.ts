import type { FailureKind } from './failure.ts';
import { HOUR, MINUTE, SECOND } from './time.ts';

/** The first wait, which doubles with each failure, and the longest. */
const WAITS: Record<FailureKind, [first: number, longest: number]> = {
  temporary: [SECOND, 5 * MINUTE],
  permanent: [MINUTE, 15 * MINUTE],
  usage: [MINUTE, 15 * MINUTE],
  // Providers lock an account after a handful of refused passwords in a few minutes.
  login: [15 * MINUTE, 4 * HOUR],
};

/**
 * Never less than the server `asked` for. Some of the wait is random, so that accounts that failed together do not all
 * come back together.
 */
export function backOff(kind: FailureKind, failuresInARow: number, asked = 0): number {
  const [first, longest] = WAITS[kind];
  const wait = Math.max(Math.min(first * 2 ** (failuresInARow - 1), longest), asked);
  return Math.round(wait * (1 + Math.random() / 4));
}
