import { hash } from 'node:crypto';
import { HOUR } from '../../base/time.ts';
import type { Folder } from '../../imap/mailbox.ts';
import { LEDGER } from '../../ledger/format.ts';
import { WISHES } from '../../ledger/wishes.ts';
import type { Summary } from '../../store/cursors.ts';
import { LESSONS } from '../../store/lessons.ts';
import type { Visit } from '../context.ts';
import { assignRoles, positionOf, rolesToKeep } from './folders.ts';

const REVIEW_EVERY_MS = HOUR;

/** Changes with any setting that could change what a sweep does, and with the files that other commands write. */
export async function basisOf({ account, dir }: Visit): Promise<string> {
  const { host, user, mode, classifier, pretrain, caution, share, sharesWith, rescueJunk, expireJunkDays, digest } =
    account;
  const stamps = await Promise.all([LEDGER, LESSONS, WISHES].map(({ name }) => dir.stamp(name)));
  const folders = [account.trashFolder, account.sentFolder, account.sweepFolders, account.ignoreFolders];
  const chores = [rescueJunk, expireJunkDays, digest];
  const settings = [host, user, mode, classifier, pretrain, caution, share, sharesWith, folders, chores];
  return hash('sha256', JSON.stringify([settings, stamps]), 'base64');
}

export function isReviewDue({ now }: Visit, summary: Summary | undefined): boolean {
  return !summary || Math.abs(now - summary.reviewed) >= REVIEW_EVERY_MS;
}

/** Whether the last summary still describes the mailbox, so that there is nothing to do. */
export async function isIdle(visit: Visit, listing: Folder[], summary: Summary): Promise<boolean> {
  if (visit.now >= (summary.due ?? Number.POSITIVE_INFINITY)) return false;
  if (summary.pending || isReviewDue(visit, summary) || summary.basis !== (await basisOf(visit))) return false;
  const cursors = new Map(summary.cursors.map((cursor) => [cursor.folder, cursor]));
  const { watched, problems } = assignRoles(listing, visit.account, ...rolesToKeep(summary.cursors));
  const unchanged = watched.every(({ path, role, status }) => {
    const cursor = cursors.get(path);
    if (!status) return true;
    const { validity, next, removed } = positionOf(status, cursor);
    // That Junk was emptied must be seen before its mail can return.
    const isAsFull = role !== 'junk' || cursor?.removed === removed;
    return cursor?.role === role && cursor.validity === validity && cursor.next === next && isAsFull;
  });
  const paths = new Set(watched.map(({ path }) => path));
  return unchanged && problems.length === 0 && summary.cursors.every(({ folder }) => paths.has(folder));
}
