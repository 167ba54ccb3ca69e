import { closeSync, openSync, readSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../base/failure.ts';
import { PREFIX_BYTES } from '../mail/limits.ts';

const scratch = Buffer.allocUnsafe(PREFIX_BYTES);

/** Synchronous, because for a small file the trips to the thread pool cost several times the read. */
export function readPrefix(path: string): Buffer {
  const file = openSync(path, 'r');
  try {
    return Buffer.from(scratch.subarray(0, readSync(file, scratch)));
  } finally {
    closeSync(file);
  }
}

/** Why a file could not be read, without the code and system call that Node adds. */
export function reasonOf(error: unknown): string {
  const errno = error instanceof Error && 'errno' in error ? Number(error.errno) : 0;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}
