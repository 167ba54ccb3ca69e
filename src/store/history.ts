import * as z from 'zod/mini';
import { type Format, openJson } from './json-file.ts';
import type { Shelf } from './shelf.ts';
import { Cause, Judgement, Rule } from './vocabulary.ts';

const MOST_EVENTS = 10_000;

const Event = z.object({
  /** Events of one sweep share this. */
  at: z.number(),
  id: z.string(),
  /** `observed` would have been moved; `returned` was put back without teaching. */
  action: z.enum(['moved', 'kept', 'observed', 'learnt', 'returned']),
  ...Judgement.shape,
  rule: z.optional(Rule),
  cause: z.optional(Cause),
});
export type Event = z.infer<typeof Event>;

/** Oldest first. */
export const HISTORY: Format<{ events: Event[] }> = {
  name: 'history.json',
  version: 1,
  schema: z.object({ events: z.array(Event) }),
  empty: () => ({ events: [] }),
  precious: false,
};

export async function readHistory(shelf: Shelf): Promise<Event[]> {
  return (await openJson(shelf, HISTORY)).data.events;
}

/** An event that only repeats a message's last one is left out: a resumed sweep does some things again. */
export async function appendHistory(shelf: Shelf, added: Event[]): Promise<void> {
  if (added.length === 0) return;
  const file = await openJson(shelf, HISTORY);
  const latest = new Map(file.data.events.map((event) => [event.id, event]));
  const fresh = added.filter(({ id, action, rule, cause, score }) => {
    const last = latest.get(id);
    return !(last?.action === action && last.rule === rule && last.cause === cause && last.score === score);
  });
  file.data.events = file.data.events.concat(fresh).slice(-MOST_EVENTS);
  await file.save();
}
