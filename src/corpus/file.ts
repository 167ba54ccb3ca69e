import { closeSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../base/failure.ts';
import { MAX_BYTES } from '../mail/limits.ts';

/** Enough for a message's `MAX_BYTES` after whatever a file puts before it. */
export const START_BYTES = MAX_BYTES + 1024;

/** A byte order mark and empty lines, and then the length that Apple Mail puts first in an `.emlx` file. */
const LEAD_IN =
  /^(?:\xef\xbb\xbf)?(?:[ \t\r\n]*[\r\n](?=>?From |[a-z][\w.-]*:))?(?:(\d{1,10}) *\r?\n(?=From |[!-9;-~]+:))?/i;

const scratch = Buffer.allocUnsafe(START_BYTES);

/** Synchronous, because for a small file the trips to the thread pool cost several times the read. */
export function readStart(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    return Buffer.from(scratch.subarray(0, readSync(file, scratch)));
  } finally {
    closeSync(file);
  }
}

/** The start of a file without what is there only because it is a file. */
export function unwrapped(start: Buffer): Buffer {
  const blanks = start.findIndex((byte, at) => at > 2 && byte > 0x20);
  const [{ length }, size] = LEAD_IN.exec(start.toString('latin1', 0, blanks + 512)) ?? [''];
  // Apple Mail's own notes follow the message.
  return start.subarray(length, size === undefined ? undefined : length + Number(size));
}

/** As much as is read of the one message in a file. */
export function messageIn(start: Buffer): Buffer {
  return unwrapped(start).subarray(0, MAX_BYTES);
}

/** Why a file could not be read, without the code and system call that Node adds. */
export function reasonOf(error: unknown): string {
  const errno = error instanceof Error && 'errno' in error ? Number(error.errno) : 0;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}
