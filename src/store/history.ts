import * as z from 'zod/mini';
import { type Format, openJson } from './json-file.ts';
import { Cause } from './lessons.ts';
import type { StateDir } from './state-dir.ts';
import { type Judgement, Rule } from './vocabulary.ts';

export const MAX_EVENTS = 10_000;

const ACTIONS = [
  'moved',
  'kept',
  // It would have been moved.
  'observed',
  'learnt',
  // It would have been learnt for its `cause`, but looks like the opposite.
  'doubted',
  // The owner had it put back, without teaching.
  'returned',
  // The provider junked it, and a sweep brought it back.
  'auto-rescued',
  // A sweep moved it from Junk to Trash.
  'expired',
  // These two are about no single message.
  'housekeeping',
  'digest',
] as const;

export interface Event extends Omit<Judgement, 'rule'> {
  /** Events of one sweep share this. */
  at: number;
  id: string;
  action: (typeof ACTIONS)[number];
  rule?: Rule;
  cause?: Cause;
  /** How many messages the housekeeping moved, or how many identical copies a sweep did. */
  count?: number;
}

/** A message's id as it is shown and typed. */
export const shortId = (id: string): string => id.slice(0, 8);

const RULES = new Set([...Object.values(Rule.def.entries), undefined]);
const CAUSES = new Set([...Object.values(Cause.def.entries), undefined]);

/** By hand, because a schema would take longer over 10,000 events than all the rest of `status` does. */
function isEvent(event: Event | null): boolean {
  return (
    typeof event?.at === 'number' &&
    typeof event.id === 'string' &&
    typeof event.sender === 'string' &&
    typeof (event.name ?? '') === 'string' &&
    typeof event.subject === 'string' &&
    typeof event.folder === 'string' &&
    typeof (event.score ?? 0) === 'number' &&
    typeof (event.cut ?? 0) === 'number' &&
    ACTIONS.includes(event.action) &&
    RULES.has(event.rule) &&
    CAUSES.has(event.cause)
  );
}

/** Oldest first. */
export const HISTORY: Format<{ events: Event[] }> = {
  name: 'history.json',
  version: 2,
  schema: z.object({ events: z.custom<Event[]>((events) => Array.isArray(events) && events.every(isEvent)) }),
  empty: () => ({ events: [] }),
  failIfCorrupt: false,
};

export async function readHistory(dir: StateDir): Promise<Event[]> {
  return (await openJson(dir, HISTORY)).data.events;
}

/** For those who show the history, and must not pass off a damaged one as empty. */
export async function readIntactHistory(dir: StateDir): Promise<Event[]> {
  const lastResort = 'delete it: mail is filtered all the same, and the next verdict starts a new history';
  return (await openJson(dir, { ...HISTORY, failIfCorrupt: true, lastResort })).data.events;
}

/** An event that only repeats a message's last one is left out: a resumed sweep does some things again. */
export async function appendHistory(dir: StateDir, added: Event[]): Promise<void> {
  if (added.length === 0) return;
  const file = await openJson(dir, HISTORY);
  const latest = new Map(file.data.events.map((event) => [event.id, event]));
  const fresh = added.filter(({ id, action, rule, cause, score }) => {
    const last = latest.get(id);
    // A verdict with another score is another verdict, but a lesson is the same whatever the filter thought of it.
    return !(last?.action === action && last.rule === rule && last.cause === cause && (cause || last.score === score));
  });
  file.data.events = file.data.events.concat(fresh).slice(-MAX_EVENTS);
  await file.save();
}
