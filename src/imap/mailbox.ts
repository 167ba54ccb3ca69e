// What a sweep needs of a mail server. Reading and writing are apart so that a dry run cannot write.

import type { Failure } from '../base/failure.ts';

export type Use = 'junk' | 'trash' | 'sent' | 'drafts' | 'all' | 'view';

/** A folder whose UIDs mean what they meant when `validity` was seen. */
export interface FolderRef {
  folder: string;
  validity: string;
}

export interface Folder {
  path: string;
  /** The path's parts below the personal namespace. */
  parts: string[];
  /** What the server says that it is for. */
  use?: Use;
  /** What its name suggests that it is for. */
  guess?: Use;
  /** In another user's or a public namespace. */
  shared: boolean;
  selectable: boolean;
  status?: {
    validity: string;
    next: number;
    count: number;
    /** The server has no UIDNEXT, so `next` follows the highest UID. It falls when that message leaves. */
    estimated?: true;
  };
  /** Why a folder that is selectable has no status. */
  refusal?: Failure;
}

export interface Flagged {
  uid: number;
  /** In lower case: flags are case-insensitive (RFC 9051, section 9). */
  flags: Set<string>;
}

export interface Fetched extends Flagged {
  received: number;
  /** Absent if the server could not deliver it. */
  raw?: Buffer;
}

/** Messages without `\Deleted` that meet every condition given. */
export interface Query {
  /** First and last UID. */
  uids?: [number, number];
  /** Among this many of the folder's newest. */
  newest?: number;
  seen?: boolean;
  /** Answered or flagged. */
  marked?: true;
  /** May also match the day before: servers compare dates in their own time zone. */
  since?: number;
  /** Received within this many milliseconds by the server's own clock (RFC 5032). Ignored without WITHIN. */
  within?: number;
  /**
   * None of the folder's UIDs has been used yet, so its `validity` is set to what opening it shows. Courier gives a
   * folder that was made on disk no lasting one until then.
   */
  firstLook?: true;
}

export interface Reader {
  list(): Promise<Folder[]>;
  /** UIDs in ascending order. */
  search(at: FolderRef, query: Query): Promise<number[]>;
  /** The first `bytes` of each message. One that is gone is left out, here and in the methods below. */
  fetch(at: FolderRef, uids: number[], bytes: number): AsyncIterable<Fetched>;
  flags(at: FolderRef, uids: number[]): Promise<Flagged[]>;
}

/** Methods that return a string give the server's reason for refusing. */
export interface Writer {
  /** Whether `transfer` leaves the originals behind. */
  readonly copies: boolean;
  /** Creates and subscribes a folder. */
  create(path: string): Promise<FolderRef>;
  /** Puts a message of our own in a folder. Keywords among `flags` are dropped where the server keeps none. */
  append(path: string, raw: Buffer, flags?: string[]): Promise<string | undefined>;
  /** Does nothing where the server keeps no keywords. */
  addKeyword(at: FolderRef, uids: number[], keyword: string): Promise<void>;
  transfer(at: FolderRef, uids: number[], to: string): Promise<string | undefined>;
  /** Only for the originals of copies that have been seen to arrive. */
  remove(at: FolderRef, uids: number[]): Promise<string | undefined>;
}
