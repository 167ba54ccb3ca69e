import type { Account } from '../../src/config/account.ts';
import type { Access } from '../../src/sweep/account.ts';
import type { MOVE_SUPPORT } from '../support/server.ts';
import type { Letter } from './letters.ts';

export const PLACES = ['INBOX', 'Junk', 'Archive', 'Trash'] as const;
/** A folder by its first name, whatever it is called now. */
export type Place = (typeof PLACES)[number];

/** Renaming swaps a folder's two names. Junk is still known for Junk by its other one. */
export const OTHER_NAME = { Junk: 'Spam', Spam: 'Junk', Archive: 'Filed', Filed: 'Archive' };

export const KEYWORD = 'MailsweepMoved';
export const DELETED = '\\Deleted';
export const ATTENTION = ['\\Seen', '\\Flagged', '\\Answered'] as const;

export interface ServerKind {
  moves: (typeof MOVE_SUPPORT)[number];
  keywords: boolean;
}

export interface Copy {
  /** The same for as long as the copy keeps its UID and UIDVALIDITY. */
  readonly key: string;
  readonly place: Place;
  readonly uid: number;
  /** Absent if the text is not one that was ever delivered. */
  readonly letter: Letter;
  readonly flags: readonly string[];
  readonly date: number;
}

export const isLive = ({ flags }: Copy) => !flags.includes(DELETED);
export const hasAttention = ({ flags }: Copy) => ATTENTION.some((flag) => flags.includes(flag));

/** A mailbox that holds the past and has been swept once, with what a mail client can do to it. */
export interface World {
  account: Account;
  access: Access;
  /** The state folder. */
  files: Map<string, string>;
  copies(): Promise<Copy[]>;
  append(to: Place, message: Pick<Copy, 'letter' | 'flags' | 'date'>): Promise<void>;
  mark(copy: Copy, flag: string, on: boolean): Promise<void>;
  copy(copy: Copy, to: Place): Promise<void>;
  move(copy: Copy, to: Place): Promise<void>;
  expunge(copy: Copy): Promise<void>;
  rename(place: Place): Promise<void>;
  resetUidValidity(place: Place): Promise<void>;
  close(): Promise<void>;
}

export type OpenWorld = (server: ServerKind) => Promise<World>;

/** Equal for two lists of copies if nothing changed. */
export function fingerprint(copies: Copy[]) {
  return copies.map(({ key, letter, flags, date }) => `${key} ${letter?.name} ${flags.toSorted()} ${date}`).join('\n');
}

/** The same copy as it is in another list. */
export const twin = (copies: Copy[], { key }: Copy) => copies.find((copy) => copy.key === key);
