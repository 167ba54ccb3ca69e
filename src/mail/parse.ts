import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Tinypool } from 'tinypool';
import { SECOND } from '../base/time.ts';
import type { Excerpt } from './excerpt.ts';
import { MAX_BYTES, PREFIX_BYTES, READ_AHEAD } from './limits.ts';

interface Job {
  raw: Buffer;
  resolve: (excerpt: Excerpt | Promise<Excerpt>) => void;
}

/** Messages side by side share their turns of the event loop, but more than this only adds to the garbage. */
const BATCH = { messages: 16, bytes: 256 * 1024 };
/** Of mail that has been fetched and not yet parsed. */
const MAX_WAITING_BYTES = 4 * 1024 * 1024;
/** More could only wait for the judging, which stays on this thread. */
const THREADS = Math.min(availableParallelism() - 1, 3);
/** Enough to keep a thread in work while this one is busy judging. */
const BATCHES_PER_THREAD = READ_AHEAD / BATCH.messages / Math.max(THREADS, 2);
/** A thread takes a third of a second to start. It repays that over this many short messages, or fewer long ones. */
const LONG_RUN = 600;
/** So many bytes cost as much to parse as one more message. */
const BYTES_AS_COSTLY = 15_000;
/** V8 lets a heap grow the more freely, the larger its limit. */
const THREAD_HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 256 };
const IDLE = 5 * SECOND;

const queue: Job[] = [];
/** The batches in hand. */
const busy = { here: 0, threads: 0 };
/** The work since the last pause, in short messages. */
const run = { length: 0, lastAt: 0 };
/** How long this thread had waited in all, when it was last asked. */
let waited = 0;
let again: NodeJS.Timeout | undefined;
let waitingBytes = 0;
let pool: Promise<Tinypool> | undefined;
let threadsFailed = THREADS === 0;
let reader: Promise<typeof import('./excerpt.ts')> | undefined;

/**
 * Turns the start of a message into its excerpt. It never fails for what a message holds. Where many calls are
 * outstanding for long, it shares them with worker threads.
 */
export function parseMessage(raw: Buffer): Promise<Excerpt> {
  // Calls made in the same turn form a batch.
  if (queue.length === 0) setImmediate(dispatch);
  const start = raw.subarray(0, MAX_BYTES);
  waitingBytes += start.length;
  return new Promise((resolve) => queue.push({ raw: start, resolve }));
}

/**
 * Fetches as much of each message as `parseMessage` reads. Those whose first `PREFIX_BYTES` may lack text that a reader
 * sees are fetched again, further, and come last. It runs no further ahead of the parsing than it must.
 */
export async function* fetchToRead<T extends { uid: number; raw?: Buffer }>(
  uids: number[],
  fetch: (uids: number[], bytes: number) => AsyncIterable<T>,
): AsyncGenerator<T> {
  if (uids.length >= LONG_RUN) Object.assign(run, { length: LONG_RUN, lastAt: performance.now() });
  const longer: number[] = [];
  for await (const message of fetch(uids, PREFIX_BYTES)) {
    if (message.raw && (await needsMore(message.raw))) longer.push(message.uid);
    else yield message;
    await roomInQueue();
  }
  for await (const message of longer.length > 0 ? fetch(longer, MAX_BYTES) : []) {
    yield message;
    await roomInQueue();
  }
}

async function roomInQueue(): Promise<void> {
  while (waitingBytes > MAX_WAITING_BYTES) await sleep(2);
}

export async function needsMore(prefix: Buffer): Promise<boolean> {
  return prefix.length >= PREFIX_BYTES && (await (await loadReader()).excerptOfPrefix(prefix)) === undefined;
}

function loadReader(): NonNullable<typeof reader> {
  reader ??= import('./excerpt.ts');
  return reader;
}

function dispatch(): void {
  if (performance.now() - run.lastAt > IDLE) run.length = 0;
  run.lastAt = performance.now();
  while (queue.length > 0) {
    const shared = run.length >= LONG_RUN && !threadsFailed;
    if (shared && busy.threads < THREADS * BATCHES_PER_THREAD) void work('threads', takeBatch());
    else if (busy.here === 0 && (!shared || hasWaited())) void work('here', takeBatch());
    else return;
  }
}

/** Only this thread can fetch and judge, so it helps to parse only if it has had time to spare. If not, it asks again soon. */
function hasWaited(): boolean {
  const before = waited;
  waited = performance.nodeTiming.idleTime;
  if (waited - before >= 1) return true;
  again ??= setTimeout(dispatch, 2).unref();
  again.refresh();
  return false;
}

function takeBatch(): Job[] {
  let bytes = 0;
  const full = queue.findIndex(({ raw }, index) => {
    bytes += raw.length;
    return index + 1 === BATCH.messages || bytes >= BATCH.bytes;
  });
  return queue.splice(0, full + 1 || queue.length);
}

async function work(place: keyof typeof busy, jobs: Job[]): Promise<void> {
  busy[place]++;
  for (const { raw } of jobs) run.length += 1 + raw.length / BYTES_AS_COSTLY;
  const done = place === 'threads' ? await parseOnThread(jobs) : [];
  await Promise.allSettled(
    jobs.map(({ raw, resolve }, index) => {
      const excerpt = done[index] ?? loadReader().then(({ excerptOf }) => excerptOf(raw));
      resolve(excerpt);
      return excerpt;
    }),
  );
  busy[place]--;
  for (const { raw } of jobs) waitingBytes -= raw.length;
  dispatch();
}

/** Gives nothing if threads cannot run, as where the source is not built. They are then not tried again. */
async function parseOnThread(jobs: Job[]): Promise<Excerpt[]> {
  // A Buffer may be a view of something far larger, all of which would be sent. They are copied and not transferred:
  // on Node 20, a transfer makes the thread's loops over bytes ten times slower.
  const raws = jobs.map(({ raw }) => new Uint8Array(raw));
  try {
    pool ??= startPool();
    return await (await pool).run(raws, { filename: new URL('parse-worker.js', import.meta.url).href });
  } catch {
    threadsFailed = true;
    return [];
  }
}

async function startPool(): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const limits = { minThreads: 0, maxThreads: THREADS, concurrentTasksPerWorker: BATCHES_PER_THREAD };
  const started = new Tinypool({ ...limits, idleTimeout: IDLE, resourceLimits: THREAD_HEAP });
  // Work that waits for a thread that will never start must fail, to be done here.
  return started.on('error', () => void started.destroy());
}
