import type { Account } from '../config/account.ts';
import { withConnection } from './connect.ts';
import { listFolders } from './listing.ts';
import type { Folder } from './mailbox.ts';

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
