import { DAY } from '../../base/time.ts';
import type { Folder } from '../../imap/mailbox.ts';
import { type Entry, isUnderWay } from '../../ledger/format.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { assignRoles, type Folders } from './folders.ts';

/** Mail older than this at the previous sweep is never moved. */
const AGE_LIMIT_MS = 7 * DAY;

/** A folder's cursor, and where it stood `from` if its UIDs still hold. */
export interface Range {
  at: Cursor;
  from?: number;
  reset: boolean;
}

/** How things stood when the sweep began. What arrives later belongs to the next. */
export interface Snapshot {
  folders: Folders;
  ranges: Range[];
  /** Moves that an earlier sweep left under way. */
  resumed: Set<Entry>;
  /** No sweep has seen this mailbox yet. */
  first: boolean;
  /** When the mailbox was last seen through. */
  previous: number;
  /** Mail received before this is too old to move. */
  horizon: number;
}

/** Gives each folder its role, and moves the ledger's cursors to where the folders end now. */
export function takeSnapshot({ account, ledger, journal, now }: Context, listing: Folder[], swept = now): Snapshot {
  const folders = assignRoles(listing, account, ledger.junk?.folder);
  for (const problem of folders.problems) journal.problem(problem);
  journal.report.junkFolder = folders.junk;

  const lost = new Set(ledger.data.cursors.map(({ folder }) => folder));
  const ranges = folders.watched.flatMap(({ path, role, status }) => {
    const old = ledger.cursorOf(path);
    const latest = status ?? old;
    if (!latest) return [];
    const { validity, next } = latest;
    const holds = old?.role === role && old.validity === validity && old.next <= next;
    if (holds) lost.delete(path);
    const at: Cursor = { ...(holds && old), folder: path, role, validity, next };
    return [{ at, from: holds ? old.next : undefined, reset: old !== undefined && !holds }];
  });
  ledger.setCursors(
    ranges.map(({ at }) => at),
    lost,
  );
  // Swept folders come last, so that the inbox is still open for the steps that follow.
  ranges.sort((a, b) => Number(a.at.role === 'swept') - Number(b.at.role === 'swept'));

  const first = ledger.data.mailbox === undefined;
  ledger.data.mailbox = { host: account.host, user: account.user };
  const previous = Math.min(swept, now);
  return {
    folders,
    ranges,
    resumed: new Set(ledger.where(isUnderWay)),
    first,
    previous,
    horizon: previous - AGE_LIMIT_MS,
  };
}
