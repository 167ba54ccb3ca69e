import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { codeOf, Failure } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { diskFailure, openStateDir, type StateDir } from './state-dir.ts';

const RENEW_MS = SECOND;
/** A lock that goes this long without renewal belongs to a process that was killed. */
const STALE_MS = 5 * SECOND;
const WAIT_MS = MINUTE;
const RETRY_MS = 50;

export const lockOf = (folder: string): string => join(folder, 'lock');

const statsOf = (lock: string) => statSync(lock, { bigint: true, throwIfNoEntry: false });

/** A lock that was left before the clock was set back never looks old, so it is timed while it is waited for. */
function watchForStale(lock: string): () => Promise<void> {
  let seen: { renewed?: bigint; at: number } | undefined;
  return async () => {
    const renewed = statsOf(lock)?.mtimeNs;
    if (!seen || seen.renewed !== renewed) seen = { renewed, at: performance.now() };
    else if (performance.now() - seen.at > STALE_MS + RENEW_MS) await rm(lock, { recursive: true, force: true });
  };
}

async function acquire(folder: string, onCompromised: () => void, signal?: AbortSignal) {
  const lock = lockOf(folder);
  const options = { lockfilePath: lock, stale: STALE_MS, update: RENEW_MS, realpath: false, onCompromised };
  const removeIfStale = watchForStale(lock);
  const deadline = performance.now() + WAIT_MS;
  while (performance.now() < deadline) {
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const release = await lockfile.lock(folder, options).catch((error: unknown) => {
        if (codeOf(error) !== 'ELOCKED') throw error;
      });
      // While the lock is held open, no later one can be given its inode.
      if (release) return { release, descriptor: openSync(lock, 'r') };
      await removeIfStale();
    } catch (error) {
      throw diskFailure('write', folder, error);
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
  const cause = `another mailsweep has held ${folder} for a minute`;
  throw new Failure('temporary', { code: 'locked', cause, remedy: 'Try again when it has finished' });
}

async function removeUnfinishedWrites(folder: string): Promise<void> {
  const unfinished = (await readdir(folder)).filter((name) => name.includes('.json.tmp-'));
  await Promise.all(unfinished.map((name) => rm(join(folder, name), { force: true })));
}

/** Runs `work` as the only writer of `folder`. */
export async function withLock<T>(
  folder: string,
  work: (dir: StateDir) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  let lost = false;
  const onCompromised = (): void => {
    lost = true;
  };
  const { release, descriptor } = await acquire(folder, onCompromised, signal);
  const ours = fstatSync(descriptor, { bigint: true }).ino;
  const holder = (): bigint | undefined => statsOf(lockOf(folder))?.ino;
  // A process that wakes from suspension can reach a write before its next renewal tells it that the lock is gone.
  const checkHeld = (): void => {
    if (!lost && holder() === ours) return;
    const cause = `another mailsweep took over ${folder} while this one was suspended`;
    throw new Failure('temporary', { code: 'lock-lost', cause });
  };
  try {
    await removeUnfinishedWrites(folder);
    return await work(openStateDir(folder, checkHeld));
  } finally {
    // Until that renewal, releasing or exiting would remove the other's lock.
    if (!lost && (holder() ?? ours) !== ours) await sleep(2 * RENEW_MS);
    closeSync(descriptor);
    // A lock that cannot be released goes stale by itself.
    await release().catch(() => {});
  }
}
