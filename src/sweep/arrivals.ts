import type { Query } from '../imap/mailbox.ts';
import { BATCH } from '../imap/uids.ts';
import { PAST_MAIL } from '../learning/past-mail.ts';
import type { Place } from '../ledger/format.ts';
import type { Cursor, Finding, Role } from '../store/vocabulary.ts';
import { isDeleted } from './flags.ts';
import type { Pass } from './pass.ts';
import { noteCorrespondents } from './trust.ts';

/** After a UIDVALIDITY reset this many of a folder's newest are found again, whatever their age and flags. */
const RESCAN_NEWEST = 1000;

export interface Sighting extends Place {
  id: string;
  role: Role;
  finding: Finding;
  flags: Set<string>;
  received: number;
}

export interface Gathered {
  sightings: Sighting[];
  /** Messages that reached Junk and were already marked deleted there. */
  leftJunk: Set<string>;
  /** Junk's UIDs show that something came and went unseen. */
  junkGap: boolean;
}

async function searchAll({ reader }: Pass, at: Cursor, queries: Query[]): Promise<number[]> {
  const found = new Set<number>();
  for (const query of queries) for (const uid of await reader.search(at, query)) found.add(uid);
  // What came after the snapshot belongs to the next sweep.
  return [...found].filter((uid) => uid < at.next);
}

function newUids(pass: Pass, at: Cursor, from: number): Promise<number[]> | number[] {
  if (at.next - from > BATCH) return searchAll(pass, at, [{ uids: [from, at.next - 1] }]);
  return Array.from({ length: at.next - from }, (_, offset) => from + offset);
}

/** Takes off the cursor the confirmed moves of ours that it has now passed. */
function takeOurs(at: Cursor): Set<number> {
  const passed = new Set(at.ours?.filter((uid) => uid < at.next));
  const ahead = at.ours?.filter((uid) => !passed.has(uid));
  at.ours = ahead?.length ? ahead : undefined;
  return passed;
}

async function arrivalUids(pass: Pass, at: Cursor, from: number, ours: Set<number>): Promise<number[]> {
  const retries = (at.retry ?? []).map(({ uid }) => uid);
  return retries.concat((await newUids(pass, at, from)).filter((uid) => !ours.has(uid)));
}

/** What to look at in a folder that has no cursor. An ordinary one starts at its next UID. */
function rescanOf(role: Role, { first, horizon, previous }: Pass, reset: boolean): Query[] {
  switch (role) {
    case 'swept':
      return [{ seen: false, since: horizon }, ...(first ? [] : [{ newest: RESCAN_NEWEST }])];
    case 'junk':
      return [{ since: horizon }, { newest: first ? PAST_MAIL.spam : RESCAN_NEWEST }];
    case 'sent':
      return [{ newest: RESCAN_NEWEST, since: reset ? previous : undefined }];
    case 'ordinary':
      return [];
  }
}

function rescanUids(pass: Pass, at: Cursor, reset: boolean): Promise<number[]> {
  const queries = rescanOf(at.role, pass, reset).map((query): Query => ({ ...query, firstLook: true }));
  return searchAll(pass, at, queries);
}

/** Identifies the messages at `uids`. Those that the server cannot deliver are noted in the cursor, to try again. */
export async function sight(pass: Pass, at: Cursor, uids: number[], how: Finding): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  const asked = new Set(uids);
  const before = new Map(at.retry?.map((old) => [old.uid, old]));
  const retry = [...before.values()].filter(({ uid }) => !asked.has(uid));
  const toJudge = at.role === 'swept' && how !== 'backlog';
  for await (const { id, uid, flags, received } of pass.messages.identify(at, uids, toJudge)) {
    const old = before.get(uid);
    const finding = old?.finding ?? how;
    if (id !== undefined) {
      sightings.push({ id, folder: at.folder, uid, role: at.role, finding, flags, received });
    } else if (!isDeleted(flags)) {
      const failures = pass.messages.countFailure(at, uid, old?.failures);
      if (failures) retry.push({ uid, finding, failures });
    }
  }
  at.retry = retry.length > 0 ? retry : undefined;
  return sightings.sort((a, b) => a.uid - b.uid);
}

/** Moves the ledger's cursors to the snapshot, and says where each stood if its UIDs still hold. */
function advanceCursors({ ledger, folders }: Pass): { at: Cursor; from?: number; reset: boolean }[] {
  const lost = new Set(ledger.data.cursors.map(({ folder }) => folder));
  const advanced = folders.watched.flatMap(({ path, role, status }) => {
    const old = ledger.cursorOf(path);
    const snapshot = status ?? old;
    if (!snapshot) return [];
    const { validity, next } = snapshot;
    const holds = old?.role === role && old.validity === validity && old.next <= next;
    if (holds) lost.delete(path);
    const at: Cursor = { ...(holds && old), folder: path, role, validity, next };
    return [{ at, from: holds ? old.next : undefined, reset: old !== undefined && !holds }];
  });
  ledger.loseUids(lost);
  ledger.data.cursors = advanced.map(({ at }) => at);
  return advanced;
}

/** Finds what has arrived in each watched folder, up to the snapshot. */
export async function gather(pass: Pass, backlog: boolean): Promise<Gathered> {
  const found: Sighting[][] = [];
  let junkGap = false;
  // Swept folders come last, so that the inbox is still open for the steps that follow.
  const advanced = advanceCursors(pass).sort((a, b) => Number(a.at.role === 'swept') - Number(b.at.role === 'swept'));
  for (const { at, from, reset } of advanced) {
    const ours = takeOurs(at);
    const uids = from === undefined ? await rescanUids(pass, at, reset) : await arrivalUids(pass, at, from, ours);
    if (at.role === 'sent') {
      noteCorrespondents(pass.ledger, await pass.reader.addresses(at, uids));
      continue;
    }
    const sightings = await sight(pass, at, uids, from === undefined ? 'rescan' : 'arrival');
    found.push(sightings);
    if (at.role === 'junk') {
      const present = sightings.filter(({ uid, flags }) => uid >= (from ?? 0) && !isDeleted(flags));
      junkGap = from === undefined ? reset : present.length + ours.size < at.next - from;
    }
    if (at.role === 'swept' && backlog) {
      const taken = new Set(uids);
      const unread = (await searchAll(pass, at, [{ seen: false }])).filter((uid) => !taken.has(uid));
      found.push(await sight(pass, at, unread, 'backlog'));
    }
  }
  const all = found.flat();
  return {
    sightings: all.filter(({ flags }) => !isDeleted(flags)),
    leftJunk: new Set(all.filter(({ role, flags }) => role === 'junk' && isDeleted(flags)).map(({ id }) => id)),
    junkGap,
  };
}
