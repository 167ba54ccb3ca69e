import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { SECOND } from '../base/time.ts';
import type { Excerpt } from './excerpt.ts';
import { MAX_BYTES, PREFIX_BYTES } from './limits.ts';
import { ParseThread } from './parse-thread.ts';

interface Job {
  raw: Buffer;
  resolve: (excerpt: Excerpt | Promise<Excerpt>) => void;
}

/** Room for one batch at a time, on a worker thread or else on this one. */
interface Lane {
  thread?: ParseThread;
  busy: boolean;
}

/** Messages side by side share their turns of the event loop, but more than this only adds to the garbage. */
const BATCH = 16;
/** Enough to keep a thread in work while this one is busy judging. */
const LANES_PER_THREAD = 6;
/** A thread takes half a second of CPU to warm up, which only a run this long is likely to repay. */
const RUN_PER_THREAD = 4000;
/** More could only wait for the judging, which stays on this thread. */
const MAX_THREADS = 2;

const queue: Job[] = [];
let lanes: Lane[] = [{ busy: false }];
let spareCores = Math.min(availableParallelism() - 1, MAX_THREADS);
/** Messages since the last pause or the last new thread. */
const run = { length: 0, lastAt: 0 };
let tuned = false;
let parser: Promise<typeof import('./excerpt.ts')> | undefined;

/**
 * Turns the start of a message into its excerpt. It never fails for what a message holds. Where many calls are
 * outstanding for long, it shares them with worker threads.
 */
export function parseMessage(raw: Buffer): Promise<Excerpt> {
  if (queue.length === BATCH) tuneForBulk();
  // Calls made in the same turn form a batch.
  if (queue.length === 0) setImmediate(dispatch);
  return new Promise((resolve) => queue.push({ raw: raw.subarray(0, MAX_BYTES), resolve }));
}

/**
 * Fetches as much of each message as `parseMessage` reads. Those whose first `PREFIX_BYTES` may lack text that a reader
 * sees are fetched again, further, and come last.
 */
export async function* fetchToRead<T extends { uid: number; raw?: Buffer }>(
  uids: number[],
  fetch: (uids: number[], bytes: number) => AsyncIterable<T>,
): AsyncGenerator<T> {
  const longer: number[] = [];
  for await (const message of fetch(uids, PREFIX_BYTES)) {
    if (message.raw && (await needsMore(message.raw))) longer.push(message.uid);
    else yield message;
  }
  if (longer.length > 0) yield* fetch(longer, MAX_BYTES);
}

export async function needsMore(prefix: Buffer): Promise<boolean> {
  if (prefix.length < PREFIX_BYTES) return false;
  parser ??= import('./excerpt.ts');
  return (await (await parser).excerptOfPrefix(prefix)) === undefined;
}

/** Gives the optimising compiler smaller jobs: it would otherwise still be at work when a large sweep ends. */
function tuneForBulk(): void {
  if (!tuned) setFlagsFromString('--max-inlined-bytecode-size-cumulative=120');
  tuned = true;
}

function dispatch(): void {
  if (performance.now() - run.lastAt > SECOND) run.length = 0;
  run.lastAt = performance.now();
  for (const lane of lanes) {
    if (!lane.busy && queue.length > 0) void work(lane, queue.splice(0, BATCH));
  }
  if (queue.length >= BATCH && run.length >= RUN_PER_THREAD && spareCores > 0) void addThread();
}

async function work(lane: Lane, jobs: Job[]): Promise<void> {
  lane.busy = true;
  run.length += jobs.length;
  const fromThread = await lane.thread?.parse(jobs.map(({ raw }) => raw));
  await Promise.allSettled(
    jobs.map(({ raw, resolve }, index) => {
      const excerpt = fromThread?.[index] ?? loadAndParse(raw);
      resolve(excerpt);
      return excerpt;
    }),
  );
  lane.busy = false;
  dispatch();
}

async function loadAndParse(raw: Buffer): Promise<Excerpt> {
  parser ??= import('./excerpt.ts');
  return (await parser).excerptOf(raw);
}

/** A thread that fails, as it does where the source runs unbuilt, is not replaced: its work is done here. */
async function addThread(): Promise<void> {
  spareCores--;
  run.length = 0;
  try {
    const thread = new ParseThread((failed) => {
      lanes = lanes.filter((lane) => lane.thread !== thread);
      if (!failed) spareCores++;
    });
    if (await thread.started())
      lanes.unshift(...Array.from({ length: LANES_PER_THREAD }, () => ({ thread, busy: false })));
  } catch {
    // The system allows no more threads.
  }
}
