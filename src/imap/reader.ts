import type { MessageAddressObject, SearchObject } from 'imapflow';
import { DAY } from '../base/time.ts';
import type { Connection } from './connection.ts';
import { failureOf } from './failures.ts';
import { listFolders } from './listing.ts';
import type { FolderRef, Query, Reader } from './mailbox.ts';
import { fetchPrefixes } from './prefixes.ts';
import { collectRows, flaggedOf } from './rows.ts';

async function search(connection: Connection, at: FolderRef, query: Query): Promise<number[]> {
  await connection.select(at);
  const count = connection.client.mailbox ? connection.client.mailbox.exists : 0;
  if (count === 0) return [];
  const criteria: SearchObject = { deleted: false };
  if (query.uids) criteria.uid = query.uids.join(':');
  if (query.newest && query.newest < count) criteria.seq = `${count - query.newest + 1}:*`;
  if (query.seen !== undefined) criteria.seen = query.seen;
  if (query.marked) criteria.or = [{ answered: true }, { flagged: true }];
  if (query.since) criteria.since = new Date(query.since - DAY);
  const found = await connection.run((client) => client.search(criteria, { uid: true }));
  if (!Array.isArray(found)) throw failureOf(connection.lastError ?? 'no answer to a search', connection.account);
  const [first, last] = query.uids ?? [1, Number.POSITIVE_INFINITY];
  return found.filter((uid) => uid >= first && uid <= last).sort((a, b) => a - b);
}

function addressesIn(...fields: (MessageAddressObject[] | undefined)[]): string[] {
  return fields.flatMap((field) => field ?? []).flatMap(({ address }) => (address ? [address.toLowerCase()] : []));
}

export function readerOn(connection: Connection): Reader {
  return {
    list: () => listFolders(connection),
    search: (at, query) => search(connection, at, query),
    fetch: (at, uids, bytes) => fetchPrefixes(connection, at, uids, bytes),
    flags: async (at, uids) => (await collectRows(connection, at, uids, 'flags')).map(flaggedOf),
    addresses: async (at, uids) =>
      (await collectRows(connection, at, uids, 'envelope')).map(({ envelope }) => ({
        from: addressesIn(envelope?.from),
        to: addressesIn(envelope?.to, envelope?.cc, envelope?.bcc),
      })),
  };
}
