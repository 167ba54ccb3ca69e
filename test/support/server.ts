export const HOST = '127.0.0.1';
export const PASSWORD = 'tin-otter-47-lantern';

/** What a server offers for moving mail: MOVE and UIDPLUS, UIDPLUS alone, or neither. */
export const MOVE_SUPPORT = ['move', 'uidplus', 'neither'] as const;

const SPECIAL_USE = { junk: '\\Junk', trash: '\\Trash', sent: '\\Sent', drafts: '\\Drafts', archive: '\\Archive' };
export type Role = keyof typeof SPECIAL_USE;

export interface ServerOptions {
  moves?: (typeof MOVE_SUPPORT)[number];
  /** Other capabilities to leave unannounced, such as `IDLE`. */
  hide?: string[];
  /** Names of the standard folders, without the prefix; `null` leaves one out. */
  folders?: Partial<Record<Role, string | null>>;
  /** `false`: the standard folders are known by their names alone. */
  specialUse?: boolean;
  /** The personal namespace, such as `INBOX.`. */
  prefix?: string;
}

export interface Stored {
  raw: Buffer;
  flags?: string[];
  /** The INTERNALDATE; now if left out. */
  date?: Date;
}

export interface User {
  host: string;
  port: number;
  user: string;
  password: string;
  separator: string;
  prefix: string;
  /** The full path that each standard folder has, or would have. */
  folders: Record<Role, string>;
  /** Extensions that work although the server does not announce them. */
  unannounced: string[];
  /** Folders that show mail kept elsewhere, All Mail first. */
  views?: string[];
  /** Stores mail quickly, in order, without IMAP. The folder is created if need be. */
  fill(folder: string, messages: Iterable<Stored>): void | Promise<void>;
  /** Gives the folder a new UIDVALIDITY and numbers its mail afresh. No client may have it open. */
  resetUidValidity(folder: string): void | Promise<void>;
  /** Frees what the user's mail takes up. */
  remove(): void | Promise<void>;
}

export interface Server {
  addUser(): Promise<User>;
  stop(): Promise<void>;
}

export function hiddenCapabilities({ moves = 'move', hide = [], specialUse = true }: ServerOptions) {
  const forMoving = { move: [], uidplus: ['MOVE'], neither: ['MOVE', 'UIDPLUS'] }[moves];
  return [...forMoving, ...hide, ...(specialUse ? [] : ['SPECIAL-USE'])];
}

/** The folders that every user of a server starts with. */
export function layoutOf({ folders = {}, specialUse = true, prefix = '' }: ServerOptions) {
  const all = Object.entries(SPECIAL_USE).map(([role, use]) => {
    const name = folders[role] ?? use.slice(1);
    return { role, name, path: prefix + name, use: specialUse ? use : undefined };
  });
  return {
    prefix,
    separator: prefix.at(-1) ?? '/',
    folders: Object.fromEntries(all.map(({ role, path }) => [role, path])) as Record<Role, string>,
    existing: all.filter(({ role }) => folders[role] !== null),
  };
}
