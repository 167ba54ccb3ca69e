import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import type { ImapFlow as Client, Logger } from 'imapflow';
import { credentialsFor } from '../auth/credentials.ts';
import { codeOf, Failure, messageOf } from '../base/failure.ts';
import { keepSecret } from '../base/secrets.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { failureOf, waitAskedIn } from './failures.ts';
import { ImapFlow } from './library.ts';
import type { FolderRef } from './mailbox.ts';

/** Only prefixes are ever asked for, so a larger answer is a server gone wrong. */
const MAX_LITERAL_BYTES = 64 * 1024 * 1024;

export interface ConnectionOptions {
  /** Folders are opened with EXAMINE. */
  readOnly: boolean;
  /** Closes the connection, whatever it is doing. */
  signal?: AbortSignal;
}

async function readAuthority({ ca }: Account): Promise<Buffer | undefined> {
  if (ca === undefined) return undefined;
  const authority = await readFile(ca).catch((error: unknown) => {
    throw new Failure('permanent', { code: 'tls-authority', cause: `cannot read the "ca" file: ${messageOf(error)}` });
  });
  if (authority.includes('CERTIFICATE-----')) return authority;
  const cause = `the "ca" file ${ca} holds no certificate in PEM form (-----BEGIN CERTIFICATE-----)`;
  throw new Failure('permanent', { code: 'tls-authority', cause });
}

/** A logged-in imapflow client on which every wait has a limit. */
export class Connection {
  client!: Client;
  /** imapflow answers many a failure with `false`, and tells only its logger why. */
  lastError: unknown;
  readonly account: Account;
  readonly #options: ConnectionOptions;
  /** Ends the wait that is under way. */
  #expire: (() => void) | undefined;
  readonly #abort = (): void => this.client?.close();

  constructor(account: Account, options: ConnectionOptions) {
    this.account = account;
    this.#options = options;
  }

  /** Logs in, also anew after the connection has been lost. */
  async open(): Promise<void> {
    const { account } = this;
    const [auth, ca] = await Promise.all([credentialsFor(account), readAuthority(account)]);
    // If the server repeats the password, imapflow trims it along with the rest of the line.
    if ('pass' in auth) keepSecret(auth.pass.trim());
    this.#options.signal?.throwIfAborted();
    this.#options.signal?.addEventListener('abort', this.#abort);
    const limit = account.timeoutSeconds * SECOND;
    const note = ({ err }: { err?: unknown }): void => {
      this.lastError = err ?? this.lastError;
      // imapflow is about to sit out a throttle that is longer than we would wait.
      if ((waitAskedIn(err) ?? 0) >= limit) this.#expire?.();
    };
    this.client?.close();
    this.client = new ImapFlow({
      host: account.host,
      port: account.port,
      secure: account.tls === 'implicit',
      doSTARTTLS: account.tls === 'starttls',
      // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
      tls: { ca, rejectUnauthorized: true },
      auth,
      clientInfo: { name: 'mailsweep' },
      // Levels without a method are never formatted, which keeps passwords and time out of logging.
      logger: { warn: note, error: note, fatal: note } as Partial<Logger> as Logger,
      // Each of these would cost a round trip at every login.
      disableCompression: true,
      disableAutoEnable: true,
      disableAutoIdle: true,
      // imapflow's own limits must never be the shorter ones.
      connectionTimeout: limit,
      greetingTimeout: limit,
      socketTimeout: limit + 5 * MINUTE,
      maxLiteralSize: MAX_LITERAL_BYTES,
    });
    this.client.on('error', (err: unknown) => note({ err }));
    await this.run((client) => client.connect());
  }

  /** Waits for one step of a command. A server that drips bytes defeats a socket timeout, but not this. */
  async within<T>(step: Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const expiry = new Promise<never>((_, reject) => {
      this.#expire = () => {
        const throttled = codeOf(this.lastError) === 'ETHROTTLE';
        reject(throttled ? this.lastError : Object.assign(new Error('Timed out'), { code: 'ETIMEOUT' }));
        this.client.close();
      };
      timer = setTimeout(this.#expire, this.account.timeoutSeconds * SECOND);
    });
    try {
      return await Promise.race([step, expiry]);
    } finally {
      clearTimeout(timer);
      this.#expire = undefined;
    }
  }

  /** Runs a command. If it fails by returning `false`, the connection is still good and `lastError` says why. */
  async run<T>(command: (client: Client) => Promise<T>): Promise<T> {
    this.lastError = undefined;
    try {
      const result = await this.within(command(this.client));
      if (!this.client.usable) throw this.lastError ?? new Error('closed by the server');
      return result;
    } catch (error) {
      // Only a command that was under way at the BYE is told its reason.
      if (error instanceof Error && this.client.byeReason) Object.assign(error, { reason: this.client.byeReason });
      throw failureOf(error, this.account);
    }
  }

  /** Opens a folder, unless it is open. It is never closed: CLOSE would expunge. */
  async select(at: FolderRef, firstLook = false): Promise<void> {
    const { folder } = at;
    let { mailbox } = this.client;
    if (!mailbox || mailbox.path !== folder) {
      mailbox = await this.run((client) => client.mailboxOpen(folder, { readOnly: this.#options.readOnly }));
    }
    // Opening a folder read-only does not settle Courier's number, and nothing is acted on there.
    if (firstLook || this.#options.readOnly) at.validity = String(mailbox.uidValidity);
    if (String(mailbox.uidValidity) !== at.validity) {
      const cause = `the server renumbered ${folder} during the sweep`;
      throw new Failure('temporary', { code: 'renumbered', cause, remedy: 'The next sweep catches up' });
    }
  }

  /** Says goodbye without waiting for the answer. */
  async close(): Promise<void> {
    const { client } = this;
    this.#options.signal?.removeEventListener('abort', this.#abort);
    if (client?.usable) client.logout().catch(() => {});
    await setImmediate();
    client?.close();
  }
}
