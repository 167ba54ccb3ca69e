import type { Progress } from '../../base/progress.ts';
import type { Fetched } from '../../imap/mailbox.ts';
import type { Entry } from '../../ledger/format.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import type { Excerpt } from '../../mail/excerpt.ts';
import { identityOf, showsIdentity } from '../../mail/identity.ts';
import { PREFIX_BYTES, READ_AHEAD } from '../../mail/limits.ts';
import { fetchToRead, parseMessage } from '../../mail/parse.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import { isDeleted, isDigest } from './flags.ts';
import type { FolderReader } from './folder-reader.ts';

/** Enough for almost any header. */
const GLANCE_BYTES = 16 * 1024;
/** New mail is parsed while the rest is still being fetched, up to this many messages. */
const MAX_EAGER = 4000;

export interface Message {
  entry: Entry;
  flags: Set<string>;
  excerpt: Excerpt;
}

export interface Miss {
  entry: Entry;
  missed: 'gone' | 'undelivered';
}

type Parsing = Omit<Message, 'entry' | 'excerpt'> & { excerpt: Promise<Excerpt> };
type Reading = Miss | (Parsing & { entry: Entry });

function startParsing(raw: Buffer, flags: Set<string>): Parsing {
  return { flags, excerpt: parseMessage(raw) };
}

async function finish(reading: Reading): Promise<Message | Miss> {
  return 'missed' in reading ? reading : { ...reading, excerpt: await reading.excerpt };
}

/** Fetches messages for a sweep, each no more often and no further than it must. It changes nothing. */
export class Messages {
  readonly #reader: FolderReader;
  readonly #ledger: Ledger;
  readonly #progress: Progress;
  readonly #parsed = new Map<string, Parsing>();

  constructor(reader: FolderReader, ledger: Ledger, progress: Progress) {
    this.#reader = reader;
    this.#ledger = ledger;
    this.#progress = progress;
  }

  /**
   * Fetches enough of each message to know it, or with `toJudge` to read it. `id` is absent where the server could not
   * deliver it. Our own digests are left out, so nothing judges or learns them.
   */
  async *identify(at: Cursor, uids: number[], toJudge = false): AsyncGenerator<Fetched & { id?: string }> {
    const digests = new Set(this.#ledger.data.digests?.ids);
    let done = 0;
    for await (const message of toJudge ? this.#fetchToRead(at, uids) : this.#glance(at, uids)) {
      const { raw, uid, flags } = message;
      const id = raw && identityOf(raw);
      this.#progress(`reading ${at.folder}`, ++done, uids.length);
      if (isDigest(flags) || (id && digests.has(id))) continue;
      if (raw && toJudge && this.#parsed.size < MAX_EAGER) {
        this.#parsed.set(`${uid} ${at.folder}`, startParsing(raw, flags));
      }
      yield { ...message, id };
    }
  }

  async *#glance(at: Cursor, uids: number[]): AsyncGenerator<Fetched> {
    const again: number[] = [];
    for await (const message of this.#reader.fetch(at, uids, GLANCE_BYTES)) {
      if (message.raw?.length === GLANCE_BYTES && !showsIdentity(message.raw)) again.push(message.uid);
      else yield message;
    }
    yield* this.#reader.fetch(at, again, PREFIX_BYTES);
  }

  #fetchToRead(at: Cursor, uids: number[]): AsyncIterable<Fetched> {
    return fetchToRead(uids, (some, bytes) => this.#reader.fetch(at, some, bytes));
  }

  /** Each entry's message, or why it is not to be had. */
  async *read(entries: Entry[]): AsyncGenerator<Message | Miss> {
    const inFlight: Reading[] = [];
    for await (const reading of this.#startReading(entries)) {
      inFlight.push(reading);
      const oldest = inFlight.length > READ_AHEAD ? inFlight.shift() : undefined;
      if (oldest) yield finish(oldest);
    }
    for (const reading of inFlight) yield finish(reading);
  }

  async *#startReading(entries: Entry[]): AsyncGenerator<Reading> {
    for (const { at, byUid } of this.#ledger.byFolder(entries)) {
      for (const [uid, entry] of byUid) {
        const key = `${uid} ${at.folder}`;
        const parsed = this.#parsed.get(key);
        // An excerpt that is dropped at once costs the garbage collector nothing.
        this.#parsed.delete(key);
        if (parsed && byUid.delete(uid)) yield { entry, ...parsed };
      }
      for await (const { uid, flags, raw } of this.#fetchToRead(at, [...byUid.keys()])) {
        const entry = byUid.get(uid);
        // A message that was expunged a moment ago can come back as an empty one.
        if (!entry || isDeleted(flags) || (raw && identityOf(raw) !== entry.id)) continue;
        byUid.delete(uid);
        yield raw ? { entry, ...startParsing(raw, flags) } : { entry, missed: 'undelivered' };
      }
      if (this.#reader.isRefused(at.folder)) continue;
      for (const entry of byUid.values()) yield { entry, missed: 'gone' };
    }
  }
}
