import { DAY } from '../../base/time.ts';
import type { Folder, Query } from '../../imap/mailbox.ts';
import { type Entry, isUnderWay } from '../../ledger/format.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { assignRoles, type Folders, positionOf, rolesToKeep } from './folders.ts';

/** Mail older than this at the previous sweep is never moved. */
const AGE_LIMIT_MS = 7 * DAY;
/** The newest by UID may be old mail that was dragged in. */
const DATES_ASKED = 20;

export interface Range {
  at: Cursor;
  /** Where the cursor stood, if its UIDs still hold. */
  from?: number;
  reset: boolean;
  /** How many messages have left since then, counting those that came and went. */
  lost: number;
}

/** How things stood when the sweep began. What arrives later belongs to the next. */
export interface Snapshot {
  folders: Folders;
  ranges: Range[];
  /** The folders whose mail must not count as good. */
  ignored: string[];
  /** How many messages have left the folders that are not watched. */
  lostElsewhere: number;
  /** A folder has gone, so one that seems new may be the same under another name. */
  renamed: boolean;
  /** Moves that an earlier sweep left under way. */
  resumed: Set<Entry>;
  /** No sweep has seen this mailbox yet. */
  first: boolean;
  /** Only sweeps of format 1 have, which kept no history with senders. */
  upgraded: boolean;
  /** When the mailbox was last seen through. */
  previous: number;
  /** Mail received before this is too old to move. */
  horizon: number;
}

function advanceCursors({ ledger }: Context, { watched }: Folders): Range[] {
  const stale = new Set(ledger.data.cursors.map(({ folder }) => folder));
  const ranges = watched.flatMap(({ path, role, status }) => {
    const old = ledger.cursorOf(path);
    const latest = status ? positionOf(status, old) : old;
    if (!latest) return [];
    const { validity, next, removed } = latest;
    const holds = old?.role === role && old.validity === validity && old.next <= next;
    if (holds) stale.delete(path);
    const at: Cursor = { ...(holds && old), folder: path, role, validity, next, removed, bin: old?.bin };
    const lost = holds && removed !== undefined ? Math.max(0, removed - (old.removed ?? removed)) : 0;
    return [{ at, from: holds ? old.next : undefined, reset: old !== undefined && !holds, lost }];
  });
  ledger.setCursors(
    ranges.map(({ at }) => at),
    stale,
  );
  // Swept folders come last, so that the inbox is still open for the steps that follow.
  return ranges.sort((a, b) => Number(a.at.role === 'swept') - Number(b.at.role === 'swept'));
}

function countLostElsewhere({ ledger }: Context, { unwatched }: Folders): number {
  const before = new Map(ledger.data.unwatched?.map(({ folder, removed }) => [folder, removed]));
  const counts = unwatched.flatMap(({ path, status }) =>
    status ? { folder: path, removed: positionOf(status).removed } : [],
  );
  ledger.data.unwatched = counts;
  return counts.reduce((sum, { folder, removed }) => sum + Math.max(0, removed - (before.get(folder) ?? removed)), 0);
}

/** The latest date that the server has given to mail that we know. */
export function newestDate({ ledger }: Context): number {
  let newest = 0;
  for (const { received } of ledger.entries.values()) newest = Math.max(newest, received);
  return newest;
}

/**
 * If this machine's clock makes all mail too old, either it is fast or the mailbox is quiet; if mail is dated after it,
 * either it is slow or that date is false. A server that tells its own time settles that. Otherwise age is counted
 * back from the newest message.
 */
async function horizonOf(context: Context, ranges: Range[], previous: number): Promise<number> {
  const { reader, now } = context;
  const byClock = previous - AGE_LIMIT_MS;
  const fitsClock = (newest: number): boolean => newest >= byClock && newest <= now + DAY;
  if (fitsClock(newestDate(context))) return byClock;
  const young: number[] = [];
  for (const { at, from } of ranges.filter(({ at }) => at.role === 'swept')) {
    const query: Query = { newest: DATES_ASKED, within: now - byClock, firstLook: from === undefined || undefined };
    for await (const { raw, received } of reader.fetch(at, await reader.search(at, query), 1))
      if (raw) young.push(received);
  }
  const newest = Math.max(...young);
  if (young.length === 0 || fitsClock(newest)) return byClock;
  const byServer = newest - (now - byClock);
  // One false date must not make the mail around it too old.
  return newest < byClock ? byServer : Math.max(byClock, Math.min(byServer, ...young));
}

/** Gives each folder its role, and moves the ledger's cursors to where the folders end now. */
export async function takeSnapshot(context: Context, listing: Folder[], swept = context.now): Promise<Snapshot> {
  const { account, ledger, reader, journal, now } = context;
  const folders = assignRoles(listing, account, ...rolesToKeep(ledger.data.cursors));
  for (const problem of folders.problems) journal.problem(problem);
  journal.report.junkFolder = folders.junk;
  const paths = new Set(listing.map(({ path }) => path));
  const renamed = ledger.data.cursors.some(({ folder }) => !paths.has(folder));
  const ranges = advanceCursors(context, folders);
  for (const { refusal, role } of folders.watched) if (refusal) reader.passOver(refusal, role === 'swept');

  const first = ledger.data.mailbox === undefined;
  const upgraded = !first && ledger.data.unwatched === undefined;
  ledger.data.mailbox = { host: account.host, user: account.user };
  const previous = Math.min(swept, now);
  return {
    folders,
    ranges,
    // Format 1 knew Trash only by leaving it out, so what it has in one was taken for filed mail.
    ignored: [
      ...folders.ignored,
      ...ranges.flatMap(({ at, reset }) => (upgraded && reset && at.role === 'trash' ? at.folder : [])),
    ],
    lostElsewhere: countLostElsewhere(context, folders),
    renamed,
    resumed: new Set(ledger.where(isUnderWay)),
    first,
    upgraded,
    previous,
    horizon: await horizonOf(context, ranges, previous),
  };
}

/** Leaves the arrivals in a folder that the server refused to the next sweep. Says whether it was refused. */
export function rewindIfRefused({ ledger, reader }: Context, { at, from, lost }: Range): boolean {
  if (!reader.isRefused(at.folder)) return false;
  if (from !== undefined) {
    at.next = from;
    if (at.removed !== undefined) at.removed -= lost;
  } else if (at.role !== 'ordinary' && at.role !== 'trash') {
    ledger.data.cursors = ledger.data.cursors.filter((cursor) => cursor !== at);
  }
  return true;
}
