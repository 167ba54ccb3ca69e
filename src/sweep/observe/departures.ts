// Mail that has left its place. Only a folder whose count shows a loss is searched.
import { type Entry, isUnderWay, type Place } from '../../ledger/format.ts';
import { follow, leave, oweLesson } from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import type { Gathered } from './arrivals.ts';
import { hasKeyword } from './flags.ts';
import { copiesLeft } from './presence.ts';
import type { Snapshot } from './snapshot.ts';

/** How much other mail may have been put in a new folder after what we are looking for. */
const NEW_FOLDER_SLACK = 100;

type Departures = Map<Entry, Place>;

/** All that has happened in the mailbox since the last sweep. */
export interface Changes extends Gathered {
  /** The known messages that are no longer where the ledger had them, each with that place. */
  departures: Departures;
}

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

/** Looks for `missing` mail in folders that were made since the last sweep, whose content is otherwise no news. */
async function followIntoNewFolders(context: Context, { ranges }: Snapshot, missing: Entry[]): Promise<Entry[]> {
  const { reader, messages, now } = context;
  const byId = new Map(missing.map((entry) => [entry.id, entry]));
  const found: Entry[] = [];
  for (const { at } of ranges.filter(({ at, from, reset }) => at.role === 'ordinary' && from === undefined && !reset)) {
    const uids = byId.size > 0 ? await reader.search(at, { newest: byId.size + NEW_FOLDER_SLACK }) : [];
    for await (const { id = '', uid } of messages.identify(at, uids)) {
      const entry = byId.get(id);
      if (!entry || !byId.delete(id)) continue;
      if (entry.side === 'junk') leave(entry, now, { folder: at.folder, uid });
      else follow(entry, { folder: at.folder, uid });
      found.push(entry);
    }
  }
  return found;
}

/**
 * After the rules table, follows what it has not placed: into Trash, into a new folder, or out of sight. Gives the
 * entries that were found.
 */
export async function followDepartures(
  context: Context,
  snapshot: Snapshot,
  { departures, sightings }: Changes,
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

  const isMissing = ([entry, { folder, uid }]: [Entry, Place]): boolean =>
    entry.folder === folder && entry.uid === uid && isSettled(entry);
  const filed = await followIntoNewFolders(
    context,
    snapshot,
    [...departures].filter(isMissing).map(([entry]) => entry),
  );
  for (const [entry, { folder }] of [...departures].filter(isMissing)) {
    const [copy, ...copies] = entry.copies ?? [];
    const other = copy ? { folder, uid: copy, copies } : entry.twin;
    if (other?.uid) follow(entry, other);
    else leave(entry, now);
  }
  return [...trashed, ...filed];
}
