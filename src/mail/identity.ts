import { hash } from 'node:crypto';
import { fieldOf, splitHeader } from './header.ts';
import { PREFIX_BYTES } from './limits.ts';

const FIELDS = ['Message-ID', 'Date', 'From', 'Subject', 'Received'];
const BODY_BYTES = 2048;

/**
 * What a message is known by wherever it is moved. A sender can forge every field but the topmost `Received`, which
 * the owner's server adds; where that is missing, the start of the body stands in. Stored state depends on this
 * staying exactly as it is.
 */
export function identityOf(raw: Buffer): string {
  const { header, body } = splitHeader(raw.subarray(0, PREFIX_BYTES));
  const parts = FIELDS.map((name) => fieldOf(header, name));
  if (parts.at(-1) === undefined) {
    // Line ends differ between a file and a server.
    const text = body?.toString('latin1', 0, 2 * BODY_BYTES) ?? header;
    parts.push(text.replaceAll('\r', '').slice(0, BODY_BYTES).trimEnd());
  }
  return hash('sha256', JSON.stringify(parts)).slice(0, 24);
}

/** Whether the start of a message is enough to give the identity of the whole. */
export function showsIdentity(start: Buffer): boolean {
  const { header, body } = splitHeader(start);
  return body !== undefined && (body.length >= 2 * BODY_BYTES || fieldOf(header, 'Received') !== undefined);
}
