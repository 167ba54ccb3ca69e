import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import type { ImapFlow as Client, Logger, MailboxObject } from 'imapflow';
import { type Credentials, credentialsFor } from '../auth/credentials.ts';
import { codeOf, Failure, messageOf } from '../base/failure.ts';
import { keepSecret } from '../base/secrets.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { refusesWayIn, waitAskedIn } from './errors.ts';
import { FolderRefused, failureOf } from './failures.ts';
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
  /** The server's capabilities before the login. */
  #offered = '';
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
    // Every server has LOGIN unless it says otherwise, while some offer AUTH=PLAIN and refuse it. But LOGIN is ASCII.
    const bySasl = 'pass' in auth && /[^ -~]/.test(auth.user + auth.pass);
    let wayRefused = false;
    const connect = (sasl: boolean): Promise<void> => {
      this.#newClient(auth, ca, sasl);
      return this.run((client) =>
        client.connect().catch((error: unknown) => {
          wayRefused = 'pass' in auth && refusesWayIn(error);
          throw error;
        }),
      );
    };
    await connect(bySasl).catch((error: unknown) => {
      if (!wayRefused || !/\bAUTH=(PLAIN|LOGIN)\b/.test(this.#offered)) throw error;
      return connect(!bySasl);
    });
  }

  #newClient(auth: Credentials, ca: Buffer | undefined, sasl: boolean): void {
    const { account } = this;
    this.#options.signal?.throwIfAborted();
    this.#options.signal?.addEventListener('abort', this.#abort);
    const limit = account.timeoutSeconds * SECOND;
    const note = ({ err }: { err?: unknown }): void => {
      this.lastError = err ?? this.lastError;
      // imapflow is about to sit out a throttle that is longer than we would wait.
      if ((waitAskedIn(err) ?? 0) >= limit) this.#expire?.();
    };
    const loginMethod = (): string | undefined => {
      this.#offered = [...this.client.capabilities.keys()].join(' ');
      return sasl || this.client.capabilities.has('LOGINDISABLED') ? undefined : 'LOGIN';
    };
    this.client?.close();
    this.client = new ImapFlow({
      host: account.host,
      port: account.port,
      secure: account.tls === 'implicit',
      doSTARTTLS: account.tls === 'starttls',
      // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
      tls: { ca, rejectUnauthorized: true },
      // imapflow reads this once it knows what the server offers.
      auth: Object.defineProperty({ ...auth }, 'loginMethod', { get: loginMethod }),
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
  async run<T>(command: (client: Client) => Promise<T>, folder?: string): Promise<T> {
    this.lastError = undefined;
    try {
      const result = await this.within(command(this.client));
      if (!this.client.usable)
        throw this.lastError ?? Object.assign(new Error('closed by the server'), { code: 'NoConnection' });
      return result;
    } catch (error) {
      // Only a command that was under way at the BYE is told its reason.
      if (error instanceof Error && this.client.byeReason) Object.assign(error, { reason: this.client.byeReason });
      throw failureOf(error, this.account, folder);
    }
  }

  /** After `command` has failed with `error`: whether it ends the connection every time. If so, this is logged in anew. */
  async endsEveryTime(error: unknown, command: (client: Client) => Promise<unknown>): Promise<boolean> {
    if (codeOf(error) !== 'connection-lost') return false;
    await this.open();
    await this.run(command).catch(() => {});
    if (this.client.usable) return false;
    await this.open();
    return true;
  }

  /** Runs a command about one folder. On a damaged one, some servers hang up or crash. */
  async runOn<T>(folder: string, command: (client: Client) => Promise<T>): Promise<T> {
    try {
      return await this.run(command, folder);
    } catch (error) {
      const { byeReason } = this.client;
      if (folder === 'INBOX') throw error;
      if (await this.endsEveryTime(error, command)) throw new FolderRefused(folder, byeReason || 'it hangs up');
      throw error;
    }
  }

  /** Opens a folder afresh. It is never closed: CLOSE would expunge. */
  async openFolder(folder: string): Promise<MailboxObject> {
    try {
      return await this.runOn(folder, (client) => client.mailboxOpen(folder, { readOnly: this.#options.readOnly }));
    } catch (error) {
      if (codeOf(error) !== 'timeout' || folder === 'INBOX') throw error;
      // If the inbox opens in time, it was the folder.
      await this.open();
      await this.openFolder('INBOX');
      throw new FolderRefused(folder, 'it did not answer in time');
    }
  }

  /** Opens a folder, unless it is open, and makes sure that its UIDs still hold. */
  async select(at: FolderRef, firstLook = false): Promise<void> {
    const { folder } = at;
    let { mailbox } = this.client;
    if (!mailbox || mailbox.path !== folder) mailbox = await this.openFolder(folder);
    if (mailbox.uidValidity === undefined) return;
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
