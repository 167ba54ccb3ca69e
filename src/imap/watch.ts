import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { withConnection } from './connect.ts';

/** IDLE is renewed at this many times the account's time limit, which is how a silently dead connection is noticed. */
const RENEW_AFTER_LIMITS = 2;

/**
 * Calls `wake` whenever the inbox gains mail, and once when watching has begun, for what came just before. Throws when
 * the connection is lost; returns when `signal` aborts or the server has no IDLE.
 */
export function watchInbox(account: Account, wake: () => void, signal: AbortSignal): Promise<void> {
  return withConnection(account, { readOnly: true, signal }, async (connection) => {
    const { client } = connection;
    if (!client.capabilities.has('IDLE') && !client.capabilities.has('IMAP4rev2')) return;
    await connection.run(() => client.mailboxOpen('INBOX', { readOnly: true }));
    client.on('exists', wake);
    wake();
    const closed = new AbortController();
    client.once('close', () => closed.abort());
    while (!signal.aborted) {
      client.idle().catch(() => {});
      await sleep(RENEW_AFTER_LIMITS * account.timeoutSeconds * SECOND, undefined, closed).catch(() => {});
      if (!signal.aborted) await connection.run(() => client.noop());
    }
  });
}
