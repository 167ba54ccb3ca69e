import * as z from 'zod/mini';
import type { Fault } from '../base/failure.ts';
import { type Format, openJson } from './json-file.ts';
import { Standing } from './lessons.ts';
import type { StateDir } from './state-dir.ts';
import { Cursor } from './vocabulary.ts';

const Mention = z.union([
  z.object({ command: z.string() }),
  z.object({ key: z.string(), value: z.optional(z.string()) }),
  z.object({ retry: z.literal(true) }),
]);

const StoredFault: z.ZodMiniType<Fault> = z.object({
  code: z.string(),
  cause: z.string(),
  remedy: z.optional(z.union([z.string(), z.array(z.union([z.string(), Mention]))])),
});

const Outcome = z.object({
  at: z.number(),
  error: z.optional(z.string()),
  /** The one of `error` that stopped the work. */
  fault: z.optional(StoredFault),
  checked: z.number(),
  moved: z.number(),
});

/** What the last full sweep left, so that an idle one need open no other file. */
const Summary = z.object({
  cursors: z.array(Cursor),
  /** The settings and files that this describes. If they differ, it says nothing. */
  basis: z.string(),
  /** Work was left for the next sweep. */
  pending: z.boolean(),
  /** When kept mail was last looked at in every folder. */
  reviewed: z.number(),
  /** From this time on, no sweep is idle. */
  due: z.optional(z.number()),
  /** What was passed over, and is no failure. */
  warnings: z.optional(z.array(StoredFault)),
  /** Why the brake is on. */
  braked: z.optional(z.string()),
});
export type Summary = z.infer<typeof Summary>;

const CursorsData = z.object({
  last: z.optional(Outcome),
  /** When the mailbox was last seen through. */
  swept: z.optional(z.number()),
  firstSwept: z.optional(z.number()),
  /** When `sweep --quiet` last printed the warnings. */
  warned: z.optional(z.number()),
  succeeded: z.optional(z.number()),
  totals: z.object({ sweeps: z.number(), failures: z.number(), moved: z.number() }),
  ...Standing.shape,
  summary: z.optional(Summary),
});
export type CursorsData = z.infer<typeof CursorsData>;

export const CURSORS: Format<CursorsData> = {
  name: 'cursors.json',
  version: 1,
  schema: CursorsData,
  empty: () => ({ totals: { sweeps: 0, failures: 0, moved: 0 }, lessons: { ham: 0, spam: 0 } }),
  failIfCorrupt: false,
};

/** There only while a service waits to try the account again. It writes this between sweeps, without the lock. */
const RETRY: Format<{ at: number }> = {
  name: 'retry.json',
  version: 1,
  schema: z.object({ at: z.number() }),
  empty: () => ({ at: 0 }),
  failIfCorrupt: false,
};

export function noteRetry(dir: StateDir, at: number | undefined): Promise<void> {
  return at ? dir.write(RETRY.name, JSON.stringify({ version: RETRY.version, at })) : dir.remove(RETRY.name);
}

export async function readRetry(dir: StateDir, now: number): Promise<number | undefined> {
  const { at } = (await openJson(dir, RETRY)).data;
  return at > now ? at : undefined;
}
