import type { Pass } from './pass.ts';
import { stillThere } from './presence.ts';

/**
 * A rescue teaches once the copy in Junk is gone. Clients that drag by copying delete the original a moment later, so
 * one that is still there is looked at again by the following sweep.
 */
export async function settleRescues(pass: Pass): Promise<void> {
  const rescued = pass.ledger.where((entry) => entry.rescue);
  const copied = await stillThere(pass, rescued, (entry) => entry.rescue);
  for (const entry of rescued) {
    const { rescue } = entry;
    if (!copied.has(entry)) Object.assign(entry, { lesson: rescue?.cause, rescue: undefined });
    else if (rescue && !rescue.waited) rescue.waited = true;
    // A copy of what stays in Junk is not good mail for being kept, either.
    else Object.assign(entry, { rescue: undefined, taught: true });
  }
}
