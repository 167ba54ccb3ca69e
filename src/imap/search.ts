import type { ImapFlow, SearchObject } from 'imapflow';
import { DAY } from '../base/time.ts';
import type { Connection } from './connection.ts';
import { unexplained } from './errors.ts';
import { failureOf } from './failures.ts';
import type { FolderRef, Query } from './mailbox.ts';

function criteriaOf({ uids, seen, marked, since, within }: Query, client: ImapFlow): SearchObject {
  const criteria: SearchObject = { deleted: false };
  if (uids) criteria.uid = uids.join(':');
  if (seen !== undefined) criteria.seen = seen;
  if (marked) criteria.or = [{ answered: true }, { flagged: true }];
  if (since) criteria.since = new Date(since - DAY);
  // imapflow turns this back into a span, and sends YOUNGER.
  if (within && client.capabilities.has('WITHIN')) {
    criteria.since = new Date(Math.max(Date.now() - within, since ? since - DAY : 0));
  }
  return criteria;
}

/** RFC 9738: such a server, Yahoo for one, searches only so many messages and may not say that it stopped. */
function messageLimit(client: ImapFlow): number {
  const announced = [...client.capabilities.keys()].find((name) => name.startsWith('MESSAGELIMIT='));
  return Number(announced?.split('=')[1]) || Number.POSITIVE_INFINITY;
}

/** Ranges of sequence numbers, newest first: an expunge shifts mail down, into a range that is still to come. */
function windowsOf(count: number, newest: number, limit: number): (string | undefined)[] {
  if (newest >= count && limit >= count) return [undefined];
  const oldest = Math.max(1, count - newest + 1);
  const windows: string[] = [];
  for (let last = count; last >= oldest; last -= limit) {
    windows.push(`${Math.max(oldest, last - limit + 1)}:${last === count ? '*' : last}`);
  }
  return windows;
}

export async function search(connection: Connection, at: FolderRef, query: Query): Promise<number[]> {
  await connection.select(at, query.firstLook);
  const { mailbox } = connection.client;
  if (!mailbox || mailbox.exists === 0) return [];
  const [first, last] = query.uids ?? [1, Number.POSITIVE_INFINITY];
  const limit = messageLimit(connection.client);
  const fewUids = Math.min(last, mailbox.uidNext || last) - first < limit;
  const found = new Set<number>();
  for (const seq of windowsOf(mailbox.exists, query.newest ?? mailbox.exists, fewUids ? mailbox.exists : limit)) {
    const criteria = { ...criteriaOf(query, connection.client), ...(seq && { seq }) };
    const uids = await connection.run((client) => client.search(criteria, { uid: true }));
    if (!Array.isArray(uids)) throw failureOf(connection.lastError ?? unexplained(), connection.account, at.folder);
    for (const uid of uids) if (uid >= first && uid <= last) found.add(uid);
  }
  return [...found].sort((a, b) => a - b);
}
