import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';

/** Writes a file for this user alone: temporary file, fsync, rename. */
export async function writePrivate(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  let temporary: string | undefined;
  try {
    // Given a string, atomically makes one write call and would not notice a short one on a filling disk.
    await writeFile(path, Readable.from([text]), {
      mode: 0o600,
      timeout: 0,
      // Its purge runs at SIGTERM too, and would fail the write of a sweep that is being allowed to finish.
      tmpPurge: false,
      tmpCreated: (created) => {
        temporary = created;
      },
    });
  } catch (error) {
    if (temporary) await rm(temporary, { force: true });
    throw error;
  }
}
