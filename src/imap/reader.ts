import type { MessageAddressObject } from 'imapflow';
import type { Connection } from './connection.ts';
import { listFolders } from './listing.ts';
import type { Reader } from './mailbox.ts';
import { fetchPrefixes } from './prefixes.ts';
import { collectRows, flaggedOf } from './rows.ts';
import { search } from './search.ts';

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
