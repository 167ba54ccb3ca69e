import type { Query } from '../../imap/mailbox.ts';
import { BATCH } from '../../imap/uids.ts';
import { PAST_MAIL } from '../../learning/past-mail.ts';
import type { Place } from '../../ledger/format.ts';
import { MAX_FAILURES } from '../../ledger/transitions.ts';
import type { Cursor, Finding, Role } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { isDeleted } from './flags.ts';
import { undelivered } from './presence.ts';
import { type Range, rewindIfRefused, type Snapshot } from './snapshot.ts';

/** After a UIDVALIDITY reset this many of a folder's newest are found again, whatever their age and flags. */
const RESCAN_NEWEST = 1000;
/** Young unread mail in other folders is noted, so that it is known if the owner drags it into the inbox. */
const UNREAD_NEWEST = 300;

export interface Sighting extends Place {
  id: string;
  role: Role;
  finding: Finding;
  flags: Set<string>;
  received: number;
}

export interface Gathered {
  sightings: Sighting[];
  /** Messages that were already marked deleted where they arrived. They are no `sightings`, and count as `passed`. */
  deleted: Sighting[];
  /** Junk's UIDs show that something came and went unseen, now or at the previous sweep. */
  junkGap: boolean;
  /** By folder, how many messages came and went unseen. */
  passed: Map<string, number>;
}

async function searchAll({ reader }: Context, at: Cursor, queries: Query[]): Promise<number[]> {
  const found = new Set<number>();
  for (const query of queries) for (const uid of await reader.search(at, query)) found.add(uid);
  // What came after the snapshot belongs to the next sweep.
  return [...found].filter((uid) => uid < at.next);
}

function newUids(context: Context, at: Cursor, from: number): Promise<number[]> | number[] {
  if (at.next - from > BATCH) return searchAll(context, at, [{ uids: [from, at.next - 1] }]);
  return Array.from({ length: at.next - from }, (_, offset) => from + offset);
}

/** Takes off the cursor the confirmed moves of ours that it has now passed. */
function takeOurs(at: Cursor): Set<number> {
  const passed = new Set(at.ours?.filter((uid) => uid < at.next));
  const ahead = at.ours?.filter((uid) => !passed.has(uid));
  at.ours = ahead?.length ? ahead : undefined;
  return passed;
}

/** What to look at in a folder that has no cursor. */
function rescanOf(role: Role, { first, horizon, previous }: Snapshot, reset: boolean): Query[] {
  switch (role) {
    case 'swept':
      return [{ seen: false, since: horizon }, ...(first ? [] : [{ newest: RESCAN_NEWEST }])];
    case 'junk':
      return [{ since: horizon }, { newest: first ? PAST_MAIL.spam : RESCAN_NEWEST }];
    case 'sent':
      return [{ newest: RESCAN_NEWEST, since: reset ? previous : undefined }];
    case 'spam':
      return [{ newest: RESCAN_NEWEST }];
    case 'ordinary':
    case 'trash':
      return [{ seen: false, since: horizon, newest: UNREAD_NEWEST }];
  }
}

/** The UIDs to look at in a folder, without those that are `ours`. */
export async function uidsOf(
  context: Context,
  snapshot: Snapshot,
  range: Range,
  ours?: Set<number>,
): Promise<number[]> {
  const { at, from, reset } = range;
  if (from === undefined) {
    const queries = rescanOf(at.role, snapshot, reset).map((query): Query => ({ ...query, firstLook: true }));
    return searchAll(context, at, queries);
  }
  const retries = (at.retry ?? []).map(({ uid }) => uid);
  return retries.concat((await newUids(context, at, from)).filter((uid) => !ours?.has(uid)));
}

/** Identifies the messages at `uids`. Those that the server cannot deliver are noted in the cursor, to try again. */
export async function sight(context: Context, at: Cursor, uids: number[], how: Finding): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  const asked = new Set(uids);
  const before = new Map(at.retry?.map((old) => [old.uid, old]));
  const retry = [...before.values()].filter(({ uid }) => !asked.has(uid));
  const toJudge = at.role === 'swept' && how !== 'backlog';
  for await (const { id, uid, flags, received } of context.messages.identify(at, uids, toJudge)) {
    const old = before.get(uid);
    const finding = old?.finding ?? how;
    if (id !== undefined) {
      sightings.push({ id, folder: at.folder, uid, role: at.role, finding, flags, received });
    } else if (!isDeleted(flags)) {
      const failures = (old?.failures ?? 0) + 1;
      if (failures < MAX_FAILURES) retry.push({ uid, finding, failures });
      context.journal.problem(undelivered({ folder: at.folder, uid }, failures < MAX_FAILURES));
    }
  }
  at.retry = retry.length > 0 ? retry : undefined;
  return sightings.sort((a, b) => a.uid - b.uid);
}

/** Finds what has arrived in each watched folder, up to the snapshot. */
export async function gather(context: Context, snapshot: Snapshot, backlog = false): Promise<Gathered> {
  const { ledger } = context;
  const found: Sighting[][] = [];
  const passed = new Map<string, number>();
  let junkGap = false;
  for (const range of snapshot.ranges.filter(({ at }) => at.role !== 'sent')) {
    const { at, from, reset } = range;
    const ours = takeOurs(at);
    const uids = await uidsOf(context, snapshot, range, ours);
    const sightings = await sight(context, at, uids, from === undefined ? 'rescan' : 'arrival');
    if (rewindIfRefused(context, range)) continue;
    found.push(sightings);
    const present = sightings.filter(({ uid, flags }) => uid >= (from ?? 0) && !isDeleted(flags));
    const gap = from === undefined ? 0 : at.next - from - present.length - ours.size;
    passed.set(at.folder, gap - (at.retry?.length ?? 0));
    if (at.role === 'junk') junkGap ||= reset || gap > 0;
    if (at.role === 'swept' && backlog) {
      const taken = new Set(uids);
      const unread = (await searchAll(context, at, [{ seen: false }])).filter((uid) => !taken.has(uid));
      found.push(await sight(context, at, unread, 'backlog'));
    }
  }
  // A first look at another folder says nothing of how known mail got there.
  const isNews = ({ id, role, finding }: Sighting): boolean =>
    finding !== 'rescan' || (role !== 'ordinary' && role !== 'trash') || !ledger.entries.has(id);
  const all = found.flat().filter(isNews);
  // A message can leave Junk just before one snapshot, and reach the inbox just after it.
  const gapBefore = ledger.data.junkGap === true;
  ledger.data.junkGap = junkGap || undefined;
  return {
    sightings: all.filter(({ flags }) => !isDeleted(flags)),
    deleted: all.filter(({ flags }) => isDeleted(flags)),
    junkGap: junkGap || gapBefore,
    passed,
  };
}
