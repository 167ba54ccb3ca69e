import { setTimeout as sleep } from 'node:timers/promises';
import type { ImapFlow } from 'imapflow';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { withConnection } from './connect.ts';

/** IDLE is renewed at this many times the account's time limit, which is how a silently dead connection is noticed. */
const RENEW_AFTER_LIMITS = 2;
/** Routers forget a quiet connection after as little as five minutes. */
const MAX_IDLE_MS = 4 * MINUTE;
/** For a server that ends each IDLE at once. */
const MIN_ROUND_MS = SECOND;

/** Resolves when the time is up, the server has ended IDLE, or the connection has closed. */
function idleFor(client: ImapFlow, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    const end = (): void => resolve(clearTimeout(timer));
    client.idle().then(end, end);
  });
}

/**
 * Calls `wake` whenever the inbox gains mail, and once when watching has begun, for what came just before. Throws when
 * the connection is lost; ends when `signal` aborts or the server has no IDLE.
 */
export function watchInbox(account: Account, wake: () => void, signal: AbortSignal): Promise<void> {
  const renewAfter = Math.min(RENEW_AFTER_LIMITS * account.timeoutSeconds * SECOND, MAX_IDLE_MS);
  return withConnection(account, { readOnly: true, signal }, async (connection) => {
    const { client } = connection;
    if (!client.capabilities.has('IDLE') && !client.capabilities.has('IMAP4rev2')) return;
    await connection.run(() => client.mailboxOpen('INBOX', { readOnly: true }));
    client.on('exists', wake);
    wake();
    while (!signal.aborted) {
      const earliest = performance.now() + MIN_ROUND_MS;
      await idleFor(client, renewAfter);
      await connection.run(() => client.noop());
      await sleep(Math.max(earliest - performance.now(), 0), undefined, { signal });
    }
  });
}
