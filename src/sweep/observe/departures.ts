// Mail that has left its place. Only a folder whose count shows a loss is searched.
import { type Entry, isUnderWay, type Place } from '../../ledger/format.ts';
import { follow, leave, oweLesson } from '../../ledger/transitions.ts';
import type { Context } from '../context.ts';
import { type Gathered, type Sighting, sight } from './arrivals.ts';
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

async function findDepartures({ ledger, reader }: Context, { ranges, upgraded }: Snapshot): Promise<Departures> {
  const departures: Departures = new Map();
  // Format 1 kept no counts.
  const shrunk = new Set(ranges.filter(({ lost }) => lost > 0 || upgraded).map(({ at }) => at.folder));
  for (const { at, byUid } of ledger.byFolder(ledger.where(({ folder }) => shrunk.has(folder)))) {
    const uids = [...byUid.keys()].sort((a, b) => a - b);
    const present = new Set(await reader.search(at, { uids: [uids[0] ?? 1, Math.max(at.next - 1, uids.at(-1) ?? 1)] }));
    if (reader.isRefused(at.folder)) continue;
    for (const [uid, entry] of byUid) if (!present.has(uid)) departures.set(entry, { folder: at.folder, uid });
  }
  return departures;
}

/** A folder that was made since the last sweep has no arrivals, but mail that is `missing` elsewhere has just got there. */
async function findInNewFolders(context: Context, snapshot: Snapshot, missing: Set<string>): Promise<Sighting[]> {
  const found: Sighting[][] = [];
  for (const { at, from, reset } of missing.size > 0 && !snapshot.renamed ? snapshot.ranges : []) {
    if (from !== undefined || reset || (at.role !== 'ordinary' && at.role !== 'trash')) continue;
    const uids = await context.reader.search(at, { newest: missing.size + NEW_FOLDER_SLACK });
    found.push(await sight(context, { ...at }, uids, 'arrival'));
  }
  return found.flat().filter(({ id }) => missing.has(id));
}

export async function withDepartures(context: Context, snapshot: Snapshot, gathered: Gathered): Promise<Changes> {
  const departures = await findDepartures(context, snapshot);
  const missing = new Set([...departures.keys()].map(({ id }) => id));
  for (const { id } of gathered.sightings) missing.delete(id);
  const sightings = gathered.sightings.concat(await findInNewFolders(context, snapshot, missing));
  return { ...gathered, sightings, departures };
}

/** After the rules table, follows what it has not placed: into Trash, or out of sight. Gives what went into Trash. */
export async function followDepartures(context: Context, { departures, sightings }: Changes): Promise<Entry[]> {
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
