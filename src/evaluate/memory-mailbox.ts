import { DAY } from '../base/time.ts';
import type { Fetched, Flagged, Folder, FolderRef, Query, Reader, Use, Writer } from '../imap/mailbox.ts';
import type { StateDir } from '../store/state-dir.ts';

/** A message in a folder. It is never changed in place, so a list of copies is a snapshot. */
export interface Copy<Message> {
  readonly message: Message;
  readonly uid: number;
  readonly flags: readonly string[];
  readonly received: number;
}

export interface MemoryFolder<Message> {
  use?: Use;
  guess?: Use;
  validity: number;
  next: number;
  /** By UID, in ascending order. */
  copies: Map<number, Copy<Message>>;
}

function meets({ uid, flags, received }: Copy<unknown>, { uids, seen, marked, since }: Query): boolean {
  return (
    !flags.includes('\\Deleted') &&
    (!uids || (uid >= uids[0] && uid <= uids[1])) &&
    (seen === undefined || seen === flags.includes('\\Seen')) &&
    (!marked || flags.includes('\\Flagged') || flags.includes('\\Answered')) &&
    (!since || received >= since - DAY)
  );
}

function flaggedOf({ uid, flags }: Copy<unknown>): Flagged {
  return { uid, flags: new Set(flags.map((flag) => flag.toLowerCase())) };
}

/** What an IMAP server with MOVE keeps, for sweeps that need no server. A message's `raw` may read it from disk. */
export class MemoryMailbox<Message extends { readonly raw: Buffer }> implements Reader, Writer {
  readonly copies: boolean = false;
  /** By path. */
  readonly folders = new Map<string, MemoryFolder<Message>>();

  addFolder(path: string, purpose: Pick<Folder, 'use' | 'guess'> = {}): void {
    this.folders.set(path, { ...purpose, validity: 1, next: 1, copies: new Map() });
  }

  folder(path: string): MemoryFolder<Message> {
    const folder = this.folders.get(path);
    if (!folder) throw new Error(`There is no folder ${path}`);
    return folder;
  }

  add(path: string, copy: Omit<Copy<Message>, 'uid'>): void {
    const folder = this.folder(path);
    const uid = folder.next++;
    folder.copies.set(uid, { ...copy, uid });
  }

  mark(path: string, uid: number, flag: string, on = true): void {
    const { copies } = this.folder(path);
    const copy = copies.get(uid);
    if (copy) copies.set(uid, { ...copy, flags: copy.flags.filter((other) => other !== flag).concat(on ? flag : []) });
  }

  move(path: string, copy: Copy<Message>, to: string): void {
    this.add(to, copy);
    this.folder(path).copies.delete(copy.uid);
  }

  async list(): Promise<Folder[]> {
    return Array.from(this.folders, ([path, { use, guess, validity, next, copies }]) => {
      const status = { validity: String(validity), next, count: copies.size };
      return { path, parts: [path], use, guess, shared: false, selectable: true, status };
    });
  }

  async search(at: FolderRef, query: Query): Promise<number[]> {
    const newest = [...this.#select(at).values()].slice(-(query.newest ?? 0));
    return newest.filter((copy) => meets(copy, query)).map(({ uid }) => uid);
  }

  async *fetch(at: FolderRef, uids: number[], bytes: number): AsyncGenerator<Fetched> {
    for (const copy of this.pick(at, uids)) {
      yield { ...flaggedOf(copy), received: copy.received, raw: copy.message.raw.subarray(0, bytes) };
    }
  }

  async flags(at: FolderRef, uids: number[]): Promise<Flagged[]> {
    return this.pick(at, uids).map(flaggedOf);
  }

  async create(path: string): Promise<FolderRef> {
    this.addFolder(path);
    return { folder: path, validity: '1' };
  }

  async append(): Promise<string> {
    return 'a mailbox in memory takes no uploads';
  }

  async addKeyword(at: FolderRef, uids: number[], keyword: string): Promise<void> {
    for (const { uid } of this.pick(at, uids)) this.mark(at.folder, uid, keyword);
  }

  async transfer(at: FolderRef, uids: number[], to: string): Promise<undefined> {
    for (const copy of this.pick(at, uids)) this.move(at.folder, copy, to);
  }

  async remove(at: FolderRef, uids: number[]): Promise<undefined> {
    for (const { uid } of this.pick(at, uids)) this.folder(at.folder).copies.delete(uid);
  }

  protected pick(at: FolderRef, uids: number[]): Copy<Message>[] {
    return uids.toSorted((a, b) => a - b).flatMap((uid) => this.#select(at).get(uid) ?? []);
  }

  #select({ folder, validity }: FolderRef): Map<number, Copy<Message>> {
    const found = this.folder(folder);
    if (String(found.validity) !== validity) throw new Error(`${folder} was renumbered`);
    return found.copies;
  }
}

/** A state folder in a map. */
export function memoryStateDir(files = new Map<string, string>()): StateDir {
  return {
    pathOf: (name) => name,
    read: async (name) => files.get(name),
    write: async (name, text) => void files.set(name, text),
    remove: async (name) => void files.delete(name),
    stamp: async (name) => files.get(name) ?? '',
  };
}
