import { createReadStream, statSync } from 'node:fs';
import { Failure } from '../base/failure.ts';
import { fieldOf, splitHeader } from '../mail/header.ts';
import { PREFIX_BYTES } from '../mail/limits.ts';
import { looksLikeMail } from '../mail/sections.ts';
import { readPrefix, reasonOf } from './file.ts';
import { type Entry, entriesOf } from './folder.ts';
import { MboxSplitter, startsMbox } from './mbox.ts';

export interface StoredMessage {
  /** The file, or `-` for standard input. */
  path: string;
  /** Its place, from 1, in an mbox of several. */
  number?: number;
  /** Its prefix. */
  raw: Buffer;
}

type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;
type OnFailure = (failure: Failure, path: string) => void;

export const STANDARD_INPUT = '-';

const BYTE_ORDER_MARK = Buffer.from('\ufeff');
const CHUNK_BYTES = 256 * 1024;
/** The bit of `X-Mozilla-Status` on mail that Thunderbird has deleted or moved, but not yet compacted away. */
const EXPUNGED = 0x8;

/**
 * The messages in .eml files, mbox files, Maildirs, folders of those, and standard input (`-`), in flat memory.
 * A file that cannot be read goes to `onFailure`, and the rest follow unless that throws.
 */
export async function* readMessages(paths: string[], onFailure: OnFailure): AsyncGenerator<StoredMessage> {
  const pending: (Entry | { path: string; kind: 'named' })[] = paths.map((path) => ({ path, kind: 'named' }));
  pending.reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { path } = next;
    try {
      const kind = next.kind === 'named' ? kindAt(path) : next.kind;
      if (kind === 'folder') {
        for (const entry of entriesOf(path).reverse()) pending.push(entry);
      } else if (kind === 'stream') {
        yield* messagesIn(path, path === STANDARD_INPUT ? process.stdin : createReadStream(path));
      } else {
        const start = readPrefix(path);
        const raw = withoutMark(start);
        if (kind === 'message' || /\.eml$/i.test(path)) yield single(path, raw);
        else if (startsMbox(raw)) yield* messagesIn(path, start.length < PREFIX_BYTES ? [start] : chunksOf(path));
        // Mail folders also hold indexes and settings.
        else if (next.kind === 'named' || looksLikeMail(raw)) yield single(path, raw);
      }
    } catch (error) {
      onFailure(new Failure('permanent', `cannot read ${path}: ${reasonOf(error)}`), path);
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
    } else if (start.length < PREFIX_BYTES) {
      start = withoutMark(Buffer.concat([start, chunk]));
      if (!startsMbox(start)) continue;
      mbox = new MboxSplitter();
      yield* numbered(mbox.split(start));
    }
  }
  if (!mbox) return yield single(path, start.subarray(0, PREFIX_BYTES));
  for (const message of numbered(mbox.split())) yield number > 1 ? message : { path, raw: message.raw };
}

function single(path: string, raw: Buffer): StoredMessage {
  if (!looksLikeMail(raw) && raw.includes(0))
    throw new Error('it is not an .eml or mbox file; unpack or export it first');
  return { path, raw };
}

function withoutMark(start: Buffer): Buffer {
  return start.subarray(0, 3).equals(BYTE_ORDER_MARK) ? start.subarray(3) : start;
}

function isExpunged(raw: Buffer): boolean {
  const status = fieldOf(splitHeader(raw).header, 'X-Mozilla-Status') ?? '0';
  return (Number.parseInt(status, 16) & EXPUNGED) !== 0;
}
