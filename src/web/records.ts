import { type Fault, faultOf } from '../base/failure.ts';
import { MINUTE } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { LEDGER } from '../ledger/format.ts';
import { correctionFor, isVerdict } from '../review/activity.ts';
import { type Event, HISTORY, readHistory } from '../store/history.ts';
import { openJson } from '../store/json-file.ts';
import { openStateDir, type StateDir } from '../store/state-dir.ts';

/** A full history takes megabytes, so only this many stay in memory, and only while somebody is looking. */
const MAX_CACHED = 20;
const CACHE_MS = 5 * MINUTE;

/** What the page knows of an account's mail. */
export interface Records {
  /** Oldest first. */
  events: Event[];
  /** These two are by the message's id. */
  latest: Map<string, Event>;
  corrections: Map<string, ReturnType<typeof correctionFor>>;
  /** Why the rest is empty. */
  trouble?: Fault;
}

const cache = new Map<string, { stamp: string; records: Records }>();
const expiry = setTimeout(() => cache.clear(), CACHE_MS).unref();

const lastById = (events: Event[]): Map<string, Event> => new Map(events.map((event) => [event.id, event]));

async function read(dir: StateDir): Promise<Records> {
  const [events, ledger] = await Promise.all([readHistory(dir), openJson(dir, LEDGER)]);
  const verdicts = lastById(events.filter(isVerdict));
  const corrections = ledger.data.entries.map((it) => [it.id, correctionFor(it, verdicts.get(it.id))] as const);
  return { events, latest: lastById(events), corrections: new Map(corrections) };
}

/** Never throws: one account's damaged state must not hide the others. */
export async function recordsOf({ stateDir }: Account): Promise<Records> {
  expiry.refresh();
  try {
    const dir = openStateDir(stateDir);
    const stamp = `${await dir.stamp(HISTORY.name)} ${await dir.stamp(LEDGER.name)}`;
    const cached = cache.get(stateDir);
    if (cached?.stamp === stamp) return cached.records;
    const records = await read(dir);
    if (cached || cache.size < MAX_CACHED) cache.set(stateDir, { stamp, records });
    return records;
  } catch (error) {
    return { events: [], latest: new Map(), corrections: new Map(), trouble: faultOf(error) };
  }
}
