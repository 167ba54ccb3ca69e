import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { Failure, faultOf } from '../base/failure.ts';
import { fieldOf, splitHeader } from '../mail/header.ts';
import { looksLikeMail } from '../mail/sections.ts';
import { messageIn, readStart, reasonOf, START_BYTES, unwrapped } from './file.ts';
import { type FolderItem, itemsOf } from './folder.ts';
import { becomesMbox, MboxSplitter, startsMbox } from './mbox.ts';

export interface StoredMessage {
  /** The file, or `-` for standard input. */
  path: string;
  /** Its place, from 1, in an mbox of several. */
  number?: number;
  /** As much of it as is ever read. */
  raw: Buffer;
}

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;
type OnFailure = (failure: Failure, path: string) => void;

export const STANDARD_INPUT = '-';

/** Mail in forms that are not read: Outlook's .pst, MMDF and Babyl. */
const FOREIGN_STARTS = ['!BDN', '\x01\x01\x01\x01', 'BABYL OPTIONS:'];
const CHUNK_BYTES = 256 * 1024;
/** The bit of `X-Mozilla-Status` on mail that Thunderbird has deleted or moved, but not yet compacted away. */
const EXPUNGED = 0x8;

/**
 * The messages in .eml files, mbox files, Maildirs, folders of those, and standard input (`-`), in flat memory.
 * A file that cannot be read goes to `onFailure`, and the rest follow unless that throws.
 */
export async function* readMessages(paths: string[], onFailure: OnFailure): AsyncGenerator<StoredMessage> {
  for (const named of paths) {
    const pending: (FolderItem | { path: string; kind: 'named' })[] = [{ path: named, kind: 'named' }];
    let files = 0;
    const others: string[] = [];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { path } = next;
      try {
        const kind = next.kind === 'named' ? kindAt(path) : next.kind;
        if (kind === 'folder') {
          for (const item of itemsOf(path).reverse()) pending.push(item);
        } else if (kind === 'stream') {
          yield* messagesIn(path, path === STANDARD_INPUT ? process.stdin : createReadStream(path));
        } else {
          files++;
          const start = readStart(path);
          const raw = messageIn(start);
          if (kind === 'message' || /\.emlx?$/i.test(path)) yield single(path, raw);
          else if (startsMbox(raw)) yield* messagesIn(path, start.length < START_BYTES ? [start] : chunksOf(path));
          else if (next.kind === 'named' || looksLikeMail(raw) || isForeign(raw)) yield* unnamed(path, raw);
          // Mail folders also hold indexes and settings.
          else if (start.length > 0) others.push(path);
        }
      } catch (error) {
        onFailure(unreadable(path, error), path);
      }
    }
    if (files > 0 && others.length === files) {
      onFailure(unreadable(named, notMail(`none of its files, such as ${basename(others[0] ?? '')}, is`)), named);
    }
  }
}

function kindAt(path: string): 'folder' | 'file' | 'stream' {
  if (path === STANDARD_INPUT) return 'stream';
  const stats = statSync(path);
  if (stats.isDirectory()) return 'folder';
  return stats.isFile() ? 'file' : 'stream';
}

function chunksOf(path: string): Chunks {
  return createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

/** One message or an mbox. It reads to the end either way, so that a program writing to a pipe does not fail. */
async function* messagesIn(path: string, chunks: Chunks): AsyncGenerator<StoredMessage> {
  let start: Buffer = Buffer.alloc(0);
  let mbox: MboxSplitter | undefined;
  let number = 0;
  const numbered = (raws: Iterable<Buffer>): StoredMessage[] =>
    Array.from(raws, (raw) => ({ path, number: ++number, raw })).filter(({ raw }) => !isExpunged(raw));

  for await (const chunk of chunks) {
    if (mbox) {
      yield* numbered(mbox.split(chunk));
    } else if (start.length < START_BYTES) {
      start = Buffer.concat([start, chunk]);
      if (!startsMbox(unwrapped(start))) continue;
      mbox = new MboxSplitter();
      yield* numbered(mbox.split(unwrapped(start)));
    }
  }
  if (!mbox) return yield* unnamed(path, messageIn(start));
  for (const message of numbered(mbox.split())) yield number > 1 ? message : { path, raw: message.raw };
}

/** The message in a file that nothing but its bytes says is one message. */
function unnamed(path: string, raw: Buffer): StoredMessage[] {
  const message = single(path, raw);
  if (!becomesMbox(raw)) return raw.length > 0 ? [message] : [];
  const cause = 'it seems to be an mbox that has lost its first "From " line';
  throw new Failure('permanent', { code: 'not-mail', cause, remedy: 'add one, or name it .eml if it is one message' });
}

function single(path: string, raw: Buffer): StoredMessage {
  if (isForeign(raw) || (!looksLikeMail(raw) && raw.includes(0))) throw notMail('it is not');
  return { path, raw };
}

function isForeign(raw: Buffer): boolean {
  const start = raw.toString('latin1', 0, 16);
  return FOREIGN_STARTS.some((mark) => start.startsWith(mark));
}

function notMail(subject: string): Failure {
  const cause = `${subject} an .eml or mbox file`;
  return new Failure('permanent', { code: 'not-mail', cause, remedy: 'unpack or export it first' });
}

function unreadable(path: string, error: unknown): Failure {
  const fault = error instanceof Failure ? faultOf(error) : { code: 'unreadable-mail', cause: reasonOf(error) };
  return new Failure('permanent', { ...fault, cause: `cannot read ${path}: ${fault.cause}` });
}

function isExpunged(raw: Buffer): boolean {
  const status = fieldOf(splitHeader(raw).header, 'X-Mozilla-Status') ?? '0';
  return (Number.parseInt(status, 16) & EXPUNGED) !== 0;
}
