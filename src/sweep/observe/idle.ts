import { hash } from 'node:crypto';
import { HOUR } from '../../base/time.ts';
import type { Folder } from '../../imap/mailbox.ts';
import { LEDGER } from '../../ledger/format.ts';
import type { Summary } from '../../store/cursors.ts';
import { LESSONS } from '../../store/lessons.ts';
import type { Visit } from '../context.ts';
import { assignRoles } from './folders.ts';

const REVIEW_EVERY_MS = HOUR;

/** Changes with any setting that could change what a sweep does, and with the files that other commands write. */
export async function basisOf({ account, dir }: Visit): Promise<string> {
  const { host, user, mode, classifier, pretrain, caution, trashFolder, sentFolder, sweepFolders } = account;
  const stamps = await Promise.all([LEDGER, LESSONS].map(({ name }) => dir.stamp(name)));
  const settings = [host, user, mode, classifier, pretrain, caution, trashFolder, sentFolder, sweepFolders];
  return hash('sha256', JSON.stringify([settings, stamps]), 'base64');
}

export function isReviewDue({ now }: Visit, summary: Summary | undefined): boolean {
  return !summary || Math.abs(now - summary.reviewed) >= REVIEW_EVERY_MS;
}

/** Whether the last summary still describes the mailbox, so that there is nothing to do. */
export async function isIdle(visit: Visit, listing: Folder[], summary: Summary): Promise<boolean> {
  if (summary.pending || isReviewDue(visit, summary) || summary.basis !== (await basisOf(visit))) return false;
  const cursors = new Map(summary.cursors.map((cursor) => [cursor.folder, cursor]));
  const junk = summary.cursors.find(({ role }) => role === 'junk')?.folder;
  const { watched, problems } = assignRoles(listing, visit.account, junk);
  const unchanged = watched.every(({ path, role, status }) => {
    const cursor = cursors.get(path);
    return !status || (cursor?.role === role && cursor.validity === status.validity && cursor.next === status.next);
  });
  const paths = new Set(watched.map(({ path }) => path));
  return unchanged && problems.length === 0 && summary.cursors.every(({ folder }) => paths.has(folder));
}
