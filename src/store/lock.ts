import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { codeOf, Failure } from '../base/failure.ts';
import { MINUTE, SECOND } from '../base/time.ts';
import { diskFailure, folderShelf, type Shelf } from './shelf.ts';

/** A holder renews its lock every second, so one this old belongs to a process that was killed. */
const STALE_MS = 5 * SECOND;
const WAIT_MS = MINUTE;
const RETRY_MS = 50;

async function acquire(folder: string, onCompromised: () => void, signal?: AbortSignal): Promise<() => Promise<void>> {
  const options = { lockfilePath: join(folder, 'lock'), stale: STALE_MS, update: SECOND, realpath: false };
  const deadline = performance.now() + WAIT_MS;
  while (performance.now() < deadline) {
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      return await lockfile.lock(folder, { ...options, onCompromised });
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED') throw diskFailure('write', folder, error);
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
  throw new Failure('temporary', `another mailsweep has held ${folder} for a minute. Try again when it has finished`);
}

async function removeUnfinishedWrites(folder: string): Promise<void> {
  const unfinished = (await readdir(folder)).filter((name) => name.includes('.json.tmp-'));
  await Promise.all(unfinished.map((name) => rm(join(folder, name), { force: true })));
}

/** Runs `work` as the only writer of `folder`. */
export async function withLock<T>(
  folder: string,
  work: (shelf: Shelf) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  let lost = false;
  const release = await acquire(
    folder,
    () => {
      lost = true;
    },
    signal,
  );
  try {
    await removeUnfinishedWrites(folder);
    return await work(
      folderShelf(folder, () => {
        if (lost) throw new Failure('temporary', `another mailsweep took over ${folder} while this one was suspended`);
      }),
    );
  } finally {
    // A lock that cannot be released goes stale by itself.
    await release().catch(() => {});
  }
}
