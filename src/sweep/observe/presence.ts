import type { Fault } from '../../base/failure.ts';
import { type Entry, type Place, uidsAt } from '../../ledger/format.ts';
import { failToRead, MAX_FAILURES, markGone } from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import { isDeleted } from './flags.ts';
import type { Miss } from './messages.ts';

type PlaceOf = (entry: Entry) => Place | undefined;

/** What is left of each entry's copies at its place, or at the one that `placeOf` gives. */
export async function copiesLeft(
  { ledger, reader }: Context,
  entries: Entry[],
  placeOf: PlaceOf = (entry) => entry,
): Promise<Map<Entry, { uids: number[]; flags: Set<string> }>> {
  const copies = entries.flatMap((entry) => {
    const place = placeOf(entry);
    return place ? uidsAt(place).map((uid) => ({ entry, folder: place.folder, uid })) : [];
  });
  const present = new Map<Entry, { uids: number[]; flags: Set<string> }>();
  for (const { at, byUid } of ledger.byFolder(copies)) {
    for (const { uid, flags } of await reader.flags(at, [...byUid.keys()])) {
      const entry = byUid.get(uid)?.entry;
      if (!entry || isDeleted(flags)) continue;
      const others = present.get(entry) ?? { uids: [], flags: new Set() };
      others.uids.push(uid);
      for (const flag of flags) others.flags.add(flag);
      present.set(entry, others);
    }
  }
  return present;
}

/** The entries of which every copy is still there. */
export async function stillThere(
  context: Context,
  entries: Entry[],
  placeOf: PlaceOf = (entry) => entry,
): Promise<Set<Entry>> {
  const present = await copiesLeft(context, entries, placeOf);
  return new Set(
    entries.filter((entry) => present.get(entry)?.uids.length === 1 + (placeOf(entry)?.copies?.length ?? 0)),
  );
}

export function undelivered({ folder, uid }: Place, again: boolean): Fault {
  const remedy = again ? [{ retry: true } as const] : `After ${MAX_FAILURES} tries, it is left where it is`;
  return { code: 'undelivered', cause: `the server could not deliver a message in ${folder} (UID ${uid})`, remedy };
}

export function noteMiss({ journal }: Context, { entry, missed }: Miss): void {
  if (missed === 'gone') markGone(entry);
  else journal.problem(undelivered(entry, failToRead(entry)));
}
