import type { Fault } from '../../base/failure.ts';
import type { Entry, Place } from '../../ledger/format.ts';
import { failToRead, MAX_FAILURES, markGone } from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import { isDeleted } from './flags.ts';
import type { Miss } from './messages.ts';

/** The entries whose message is still at its place, or at the one that `placeOf` gives, each with its flags there. */
export async function stillThere(
  { ledger, reader }: Context,
  entries: Entry[],
  placeOf?: (entry: Entry) => Place | undefined,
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

export function undelivered({ folder, uid }: Place, again: boolean): Fault {
  const remedy = again ? [{ retry: true } as const] : `After ${MAX_FAILURES} tries, it is left where it is`;
  return { code: 'undelivered', cause: `the server could not deliver a message in ${folder} (UID ${uid})`, remedy };
}

export function noteMiss({ journal }: Context, { entry, missed }: Miss): void {
  if (missed === 'gone') markGone(entry);
  else journal.problem(undelivered(entry, failToRead(entry)));
}
