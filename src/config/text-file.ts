import { closeSync, openSync, readSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { codeOf, Failure, type FailureKind, messageOf } from '../base/failure.ts';

const REASONS: Record<string, [reason: string, remedy?: string]> = {
  ENOENT: ['does not exist'],
  EISDIR: ['is a folder, not a file'],
  EACCES: ['may not be read by this user', 'check its owner and permissions'],
  ERR_ENCODING_INVALID_ENCODED_DATA: ['is not UTF-8 text', 'save it as UTF-8'],
};

/** Reads a small file that a person wrote. It may be a pipe, so its size is only known by reading. */
export function readText(file: string, as: { what: string; mostBytes: number; kind: FailureKind }): string {
  const refusal = (reason: string, remedy?: string): Failure =>
    new Failure(as.kind, { code: 'unreadable-file', cause: `the ${as.what} ${file} ${reason}`, remedy });
  try {
    const bytes = readAtMost(file, as.mostBytes + 1);
    const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    if (bytes.length <= as.mostBytes) return decoder.decode(bytes);
  } catch (error) {
    throw refusal(...(REASONS[codeOf(error) ?? ''] ?? [`cannot be read: ${messageOf(error)}`]));
  }
  throw refusal(`is larger than ${as.mostBytes / 1024} KB`, 'is it the right file?');
}

function readAtMost(file: string, most: number): Buffer {
  const buffer = Buffer.allocUnsafe(most);
  const descriptor = openSync(file, 'r');
  try {
    let length = 0;
    for (let read = 1; read > 0 && length < most; length += read) {
      read = readSync(descriptor, buffer, length, most - length, null);
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}
