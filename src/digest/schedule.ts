import { DAY, HOUR } from '../base/time.ts';
import type { Account } from '../config/account.ts';

const PERIODS = { daily: DAY, weekly: 7 * DAY };

/**
 * When a digest is next due, if ever. It counts from the full hour, so that it neither creeps later each day nor waits
 * another day for a daily sweep that starts a second early.
 */
export function nextDigestAt(period: Account['digest'], last: number | undefined): number | undefined {
  if (!period) return undefined;
  return last === undefined ? 0 : last - (last % HOUR) + PERIODS[period];
}
