import type { Fetched } from '../imap/mailbox.ts';
import type { Entry } from '../ledger/format.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { identityOf, showsIdentity } from '../mail/identity.ts';
import { PREFIX_BYTES, READ_AHEAD } from '../mail/limits.ts';
import { parseMessage } from '../mail/parse.ts';
import type { Cursor } from '../store/vocabulary.ts';
import { isDeleted } from './flags.ts';
import { MAX_FAILURES, type Visit } from './pass.ts';
import { addProblem } from './report.ts';
import { failsDmarc } from './trust.ts';

/** Enough for almost any header. */
const GLANCE_BYTES = 16 * 1024;
/** New mail is parsed while the rest is still being fetched, up to this much of it. */
const EAGER_BYTES = 32 * 1024 * 1024;

export interface Read {
  entry: Entry;
  flags: Set<string>;
  excerpt: Excerpt;
  /** The owner's server found that `From` is not true. */
  forged: boolean;
}

type Reading = Omit<Read, 'excerpt'> & { excerpt: Promise<Excerpt> };

function startParsing(raw: Buffer, flags: Set<string>): Omit<Reading, 'entry'> {
  return { flags, forged: failsDmarc(raw), excerpt: parseMessage(raw) };
}

/** Fetches messages for a sweep, each no more often and no further than it must. */
export class Messages {
  readonly #visit: Visit;
  readonly #ledger: Ledger;
  readonly #parsed = new Map<string, Omit<Reading, 'entry'>>();
  #eagerBytes = 0;

  constructor(visit: Visit, ledger: Ledger) {
    this.#visit = visit;
    this.#ledger = ledger;
  }

  /** Fetches enough of each message to know it. `id` is absent where the server could not deliver it. */
  async *identify(at: Cursor, uids: number[], toJudge = false): AsyncGenerator<Fetched & { id?: string }> {
    const { reader, progress } = this.#visit;
    const again: number[] = [];
    let done = 0;
    for (const [wanted, bytes] of [
      [uids, toJudge ? PREFIX_BYTES : GLANCE_BYTES],
      [again, PREFIX_BYTES],
    ] as const) {
      for await (const message of reader.fetch(at, wanted, bytes)) {
        const { raw, uid, flags } = message;
        if (raw?.length === bytes && bytes < PREFIX_BYTES && !showsIdentity(raw)) {
          again.push(uid);
          continue;
        }
        if (raw && toJudge && this.#eagerBytes < EAGER_BYTES) {
          this.#eagerBytes += raw.length;
          this.#parsed.set(`${uid} ${at.folder}`, startParsing(raw, flags));
        }
        progress(`reading ${at.folder}`, ++done, uids.length);
        yield { ...message, id: raw && identityOf(raw) };
      }
    }
  }

  /** The excerpt of each entry's message. One that has gone from its place loses its UID. */
  async *read(entries: Entry[]): AsyncGenerator<Read> {
    const inFlight: Reading[] = [];
    for await (const reading of this.#startReading(entries)) {
      inFlight.push(reading);
      const oldest = inFlight.length > READ_AHEAD ? inFlight.shift() : undefined;
      if (oldest) yield { ...oldest, excerpt: await oldest.excerpt };
    }
    for (const reading of inFlight) yield { ...reading, excerpt: await reading.excerpt };
  }

  async *#startReading(entries: Entry[]): AsyncGenerator<Reading> {
    for (const { at, byUid } of this.#ledger.byFolder(entries, (entry) => entry)) {
      for (const [uid, entry] of byUid) {
        const key = `${uid} ${at.folder}`;
        const parsed = this.#parsed.get(key);
        // An excerpt that is dropped at once costs the garbage collector nothing.
        this.#parsed.delete(key);
        if (parsed && byUid.delete(uid)) yield { entry, ...parsed };
      }
      for await (const { uid, flags, raw } of this.#visit.reader.fetch(at, [...byUid.keys()], PREFIX_BYTES)) {
        const entry = byUid.get(uid);
        // A message that was expunged a moment ago can come back as an empty one.
        if (!entry || isDeleted(flags) || (raw && identityOf(raw) !== entry.id)) continue;
        byUid.delete(uid);
        entry.failures = raw ? undefined : this.countFailure(at, uid, entry.failures);
        if (raw) yield { entry, ...startParsing(raw, flags) };
        else if (entry.failures === undefined) Object.assign(entry, { verdict: undefined, lesson: undefined });
      }
      for (const entry of byUid.values()) entry.uid = 0;
    }
  }

  /** Reports a message that the server could not deliver. Gives its new count of failures, or nothing to give up. */
  countFailure({ folder }: Cursor, uid: number, before = 0): number | undefined {
    const failures = before + 1 < MAX_FAILURES ? before + 1 : undefined;
    const next = failures ? 'The next sweep tries again' : `After ${MAX_FAILURES} tries, it is left where it is`;
    const words = `the server could not deliver a message in ${folder} (UID ${uid}). ${next}`;
    addProblem(this.#visit.report, words);
    return failures;
  }
}
