import { hash } from 'node:crypto';
import { ImapFlow } from 'imapflow';
import type { Stored, User } from './server.ts';

/** How mail clients carry out a drag: MOVE, COPY and delete, or APPEND and delete. */
export const DRAGS = ['move', 'copy', 'append'] as const;

const BY_UID = { uid: true };

/** Stands for a message's whole content. Servers may change line ends and NUL bytes, and nothing else. */
export const digestOf = ({ raw }: Stored) => hash('sha1', raw.toString('latin1').replace(/[\r\0\x80]/g, ''));

function done<Result>(result: Result, what: string) {
  if (!result) throw new Error(`The server did not let the owner ${what}`);
  return result;
}

/** The person whose mailbox it is, acting through IMAP as a mail client would. Await each call before the next. */
export class Owner {
  #user: User;
  #client?: ImapFlow;
  #digests = new Map<string, string>();

  constructor(user: User) {
    this.#user = user;
  }

  /** The logged-in client, for what has no method here. */
  async client() {
    if (this.#client?.usable) return this.#client;
    const { host, port, user, password: pass, unannounced } = this.#user;
    const plain = { secure: false, doSTARTTLS: false, disableAutoIdle: true, disableAutoEnable: true };
    const client = new ImapFlow({ host, port, auth: { user, pass }, logger: false, ...plain });
    await client.on('error', () => {}).connect();
    // Without these imapflow would expunge more than it was asked to.
    for (const name of ['MOVE', 'UIDPLUS']) if (unannounced.includes(name)) client.capabilities.set(name, true);
    this.#client = client;
    return client;
  }

  /** The next call logs in again. */
  async logOut() {
    if (this.#client?.usable) await this.#client.logout();
    this.#client = undefined;
  }

  async #open(folder: string) {
    const client = await this.client();
    await client.mailboxOpen(folder);
    return client;
  }

  async folders() {
    const folders = await (await this.client()).list();
    return folders.filter(({ flags }) => !flags.has('\\Noselect') && !flags.has('\\NonExistent'));
  }

  /** What a folder holds, `\Deleted` mail included. */
  async list(folder: string) {
    const client = await this.client();
    const { exists, uidValidity } = await client.mailboxOpen(folder, { readOnly: true });
    const rows = exists === 0 ? [] : await client.fetchAll('1:*', { uid: true, flags: true, internalDate: true });
    const keyOf = (uid: number) => `${folder} ${uidValidity} ${uid}`;
    const unknown = rows.find(({ uid }) => !this.#digests.has(keyOf(uid)));
    for await (const { uid, source } of unknown ? client.fetch(`${unknown.uid}:*`, { source: true }, BY_UID) : []) {
      this.#digests.set(keyOf(uid), digestOf({ raw: source ?? Buffer.alloc(0) }));
    }
    return rows.map(({ uid, flags, internalDate }) => ({
      folder,
      uid,
      digest: this.#digests.get(keyOf(uid)),
      flags: [...flags].filter((flag) => flag !== '\\Recent').sort(),
      date: new Date(internalDate),
    }));
  }

  /** Every message in every folder: two results are equal if nothing changed on the server. */
  async everything() {
    const copies: Awaited<ReturnType<Owner['list']>> = [];
    for (const { path } of await this.folders()) for (const copy of await this.list(path)) copies.push(copy);
    return copies;
  }

  /** Each copy of a message, `\Deleted` or not. */
  async copiesOf(message: Stored, folder?: string) {
    const digest = digestOf(message);
    return (await (folder ? this.list(folder) : this.everything())).filter((copy) => copy.digest === digest);
  }

  async #visible(message: Stored, folder?: string) {
    const { views = [] } = this.#user;
    const copies = (await this.copiesOf(message, folder)).filter(({ flags }) => !flags.includes('\\Deleted'));
    if (folder) return copies;
    const filed = copies.filter((copy) => !views.includes(copy.folder));
    return filed.length > 0 ? filed : copies.filter((copy) => copy.folder === views[0]);
  }

  /** The folder of each copy that is not `\Deleted`, sorted. All Mail counts only for mail that is nowhere else. */
  async where(message: Stored) {
    return (await this.#visible(message)).map(({ folder }) => folder).sort();
  }

  async #find(message: Stored, folder?: string) {
    const copies = await this.#visible(message, folder);
    if (copies.length !== 1) throw new Error(`The owner sees ${copies.length} copies of the message, not one`);
    return copies[0];
  }

  async flagsOf(message: Stored, folder?: string) {
    return (await this.#find(message, folder)).flags;
  }

  /** Mail arrives: in the inbox, unread and dated now, unless the options or the message say otherwise. */
  async deliver(
    messages: Stored | Stored[],
    { folder = 'INBOX', ...given }: Partial<Stored> & { folder?: string } = {},
  ) {
    const client = await this.client();
    for (const message of [messages].flat()) {
      const { raw, flags = [], date } = { ...message, ...given };
      done(await client.append(folder, raw, flags, date), `add to ${folder}`);
    }
  }

  async mark(message: Stored, flags: string[], { folder = undefined, on = true } = {}) {
    const copy = await this.#find(message, folder);
    const client = await this.#open(copy.folder);
    done(await client[on ? 'messageFlagsAdd' : 'messageFlagsRemove']([copy.uid], flags, BY_UID), `set ${flags}`);
  }

  read = (message: Stored) => this.mark(message, ['\\Seen']);
  markUnread = (message: Stored) => this.mark(message, ['\\Seen'], { on: false });
  flag = (message: Stored) => this.mark(message, ['\\Flagged']);
  answer = (message: Stored) => this.mark(message, ['\\Seen', '\\Answered']);

  async copy(message: Stored, to: string, { from = undefined } = {}) {
    const { folder, uid } = await this.#find(message, from);
    done(await (await this.#open(folder)).messageCopy([uid], to, BY_UID), `copy to ${to}`);
  }

  /** With `expunge: false`, a drag by copy or append leaves the original behind as `\Deleted`. */
  async drag(message: Stored, to: string, { by = 'move', from = undefined, expunge = true } = {}) {
    const { folder, uid, flags, date } = await this.#find(message, from);
    const client = await this.#open(folder);
    if (by === 'move') return void done(await client.messageMove([uid], to, BY_UID), `move to ${to}`);
    const copying = by === 'copy' ? client.messageCopy([uid], to, BY_UID) : client.append(to, message.raw, flags, date);
    done(await copying, `${by} to ${to}`);
    const deleting = expunge
      ? client.messageDelete([uid], BY_UID)
      : client.messageFlagsAdd([uid], ['\\Deleted'], BY_UID);
    done(await deleting, 'delete the original');
  }

  /** Deletes a message for good. */
  async delete(message: Stored, { from = undefined } = {}) {
    const { folder, uid } = await this.#find(message, from);
    done(await (await this.#open(folder)).messageDelete([uid], BY_UID), 'delete');
  }

  /** Empties a folder, for good or `into` another. */
  async purge(folder: string, { into = undefined } = {}) {
    const client = await this.#open(folder);
    if (client.mailbox.exists === 0) return;
    const purging = into ? client.messageMove('1:*', into, BY_UID) : client.messageDelete('1:*', BY_UID);
    done(await purging, `empty ${folder}`);
  }

  /** Makes and opens a folder, and gives its full path. A list of names is a path down the hierarchy. */
  async create(folder: string | string[]) {
    const { path } = await (await this.client()).mailboxCreate(folder);
    await this.#open(path);
    return path;
  }

  async rename(folder: string, to: string) {
    this.#digests.clear();
    return (await (await this.#open('INBOX')).mailboxRename(folder, to)).newPath;
  }
}
