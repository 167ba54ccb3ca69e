// Mail that has left its place. Only a folder whose count shows a loss is searched.
import { type Entry, isUnderWay, type Place } from '../../ledger/format.ts';
import { follow, leave, oweLesson } from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import type { Sighting } from './arrivals.ts';
import { hasKeyword } from './flags.ts';
import { copiesLeft } from './presence.ts';
import type { Snapshot } from './snapshot.ts';

/** The known messages that are no longer where the ledger had them, each with that place. */
export type Departures = Map<Entry, Place>;

export async function findDepartures({ ledger, reader }: Context, { ranges }: Snapshot): Promise<Departures> {
  const departures: Departures = new Map();
  const shrunk = new Set(ranges.filter(({ lost }) => lost > 0).map(({ at }) => at.folder));
  for (const { at, byUid } of ledger.byFolder(ledger.where(({ folder }) => shrunk.has(folder)))) {
    const uids = [...byUid.keys()].sort((a, b) => a - b);
    const present = new Set(await reader.search(at, { uids: [uids[0] ?? 1, Math.max(at.next - 1, uids.at(-1) ?? 1)] }));
    if (reader.isRefused(at.folder)) continue;
    for (const [uid, entry] of byUid) if (!present.has(uid)) departures.set(entry, { folder: at.folder, uid });
  }
  return departures;
}

/**
 * After the rules table, follows what it has not placed: into Trash, or out of sight. Gives the entries that went
 * into Trash.
 */
export async function followDepartures(
  context: Context,
  departures: Departures,
  sightings: Sighting[],
): Promise<Entry[]> {
  const { ledger, now } = context;
  // What is under way is settled where moves are, and an original must not be removed for a copy that is in Trash.
  const isSettled = (entry: Entry): boolean => !isUnderWay(entry) && !entry.leftover;
  const inTrash = new Map(sightings.filter(({ role }) => role === 'trash').map((sighting) => [sighting.id, sighting]));
  const known = [...inTrash.keys()].flatMap((id) => ledger.entries.get(id) ?? []);
  const elsewhere = await copiesLeft(context, known);
  const trashed: Entry[] = [];
  for (const [id, sighting] of inTrash) {
    const entry = ledger.entries.get(id) ?? ledger.add(id, hasKeyword(sighting.flags) ? 'junk' : 'kept', sighting, now);
    if (elsewhere.has(entry) || !isSettled(entry)) continue;
    const isDeletion = entry.side === 'kept' && entry.left === undefined && sighting.finding === 'arrival';
    leave(entry, now, sighting);
    if (isDeletion && !entry.lesson && !entry.rescue && !entry.taught) oweLesson(entry, 'deleted');
    trashed.push(entry);
  }

  for (const [entry, { folder, uid }] of departures) {
    if (entry.folder !== folder || entry.uid !== uid || !isSettled(entry)) continue;
    const [copy, ...copies] = entry.copies ?? [];
    const other = copy ? { folder, uid: copy, copies } : entry.twin;
    if (other?.uid) follow(entry, other);
    else leave(entry, now);
  }
  return trashed;
}
