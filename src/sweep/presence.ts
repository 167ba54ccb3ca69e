import type { Entry, Place } from '../ledger/format.ts';
import { isDeleted } from './flags.ts';
import type { Pass } from './pass.ts';

/** The entries whose message is still at its place, or at the one that `placeOf` gives, each with its flags there. */
export async function stillThere(
  { ledger, reader }: Pass,
  entries: Entry[],
  placeOf: (entry: Entry) => Place | undefined = (entry) => entry,
): Promise<Map<Entry, Set<string>>> {
  const present = new Map<Entry, Set<string>>();
  for (const { at, byUid } of ledger.byFolder(entries, placeOf)) {
    for (const { uid, flags } of await reader.flags(at, [...byUid.keys()])) {
      const entry = byUid.get(uid);
      if (entry && !isDeleted(flags)) present.set(entry, flags);
    }
  }
  return present;
}
