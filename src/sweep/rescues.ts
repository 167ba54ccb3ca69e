import { isDeleted } from './flags.ts';
import type { Pass } from './pass.ts';

/**
 * A rescue teaches once the copy in Junk is gone. Clients that drag by copying delete the original a moment later, so
 * one that is still there is looked at again by the following sweep.
 */
export async function settleRescues({ ledger, reader }: Pass): Promise<void> {
  const rescued = ledger.where((entry) => entry.rescue);
  const copied = new Set<string>();
  for (const { at, byUid } of ledger.byFolder(rescued, (entry) => entry.rescue)) {
    for (const { uid, flags } of await reader.flags(at, [...byUid.keys()])) {
      const entry = byUid.get(uid);
      if (entry && !isDeleted(flags)) copied.add(entry.id);
    }
  }
  for (const entry of rescued) {
    const { rescue } = entry;
    if (!copied.has(entry.id)) Object.assign(entry, { lesson: rescue?.cause, rescue: undefined });
    else entry.rescue = rescue && !rescue.waited ? { ...rescue, waited: true } : undefined;
  }
}
