import type { Account } from '../config/account.ts';
import { Connection, type ConnectionOptions } from './connection.ts';
import { listFolders } from './listing.ts';
import type { Folder, Reader, Writer } from './mailbox.ts';
import { fetchPrefixes } from './prefixes.ts';
import { fetchFlags } from './rows.ts';
import { search } from './search.ts';
import { writerOn } from './writer.ts';

function readerOn(connection: Connection): Reader {
  return {
    list: () => listFolders(connection),
    search: (at, query) => search(connection, at, query),
    fetch: (at, uids, bytes) => fetchPrefixes(connection, at, uids, bytes),
    flags: (at, uids) => fetchFlags(connection, at, uids),
  };
}

export async function withConnection<T>(
  account: Account,
  options: ConnectionOptions,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = new Connection(account, options);
  try {
    await connection.open();
    return await work(connection);
  } finally {
    await connection.close();
  }
}

/** Logs in for the length of `work`, which can change nothing. */
export function withReader<T>(account: Account, work: (reader: Reader) => Promise<T>): Promise<T> {
  return withConnection(account, { readOnly: true }, (connection) => work(readerOn(connection)));
}

export function withWriter<T>(
  account: Account,
  work: (reader: Reader, writer: Writer) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return withConnection(account, { readOnly: false, signal }, (connection) =>
    work(readerOn(connection), writerOn(connection)),
  );
}

export interface Inspection {
  /** Such as `TLSv1.3`. */
  tlsVersion?: string;
  capabilities: string[];
  listing: Folder[];
}

/** Logs in and says what the server offers. */
export function inspect(account: Account): Promise<Inspection> {
  return withConnection(account, { readOnly: true }, async (connection) => {
    const { tls, capabilities } = connection.client;
    const tlsVersion = tls ? tls.version : undefined;
    return { tlsVersion, capabilities: [...capabilities.keys()], listing: await listFolders(connection) };
  });
}
