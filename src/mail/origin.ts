import { fieldOf } from './header.ts';
import { firstAddress } from './mime.ts';

const MAX_FROM_LENGTH = 4096;
const MAX_NAME_LENGTH = 256;
/** A bulk sender's mailbox name that changes with each message. */
const SERIAL_NAME = /^(?=[^@]*\d)[^@]{21,}/;

/** By `From` field. Most mail is from a few senders, and parsing an address is slow. */
const senders = new Map<string, string>();
const MAX_REMEMBERED = 1000;

function senderOf(header: string): string {
  const from = fieldOf(header, 'From') ?? '';
  // Cut short, a display name could pass for the address.
  if (from.length > MAX_FROM_LENGTH) return '';
  if (senders.size >= MAX_REMEMBERED) senders.clear();
  const sender =
    senders.get(from) ?? firstAddress(Buffer.from(from, 'latin1').toString()).toLowerCase().slice(0, MAX_NAME_LENGTH);
  senders.set(from, sender);
  return sender;
}

function listIdOf(header: string): string {
  const field = fieldOf(header, 'List-Id') ?? '';
  return (/<([^<>]*)>/.exec(field)?.[1] ?? field).toLowerCase().slice(0, MAX_NAME_LENGTH);
}

/** Who sent a message, and the mailing list or sender that it counts under. Both are in lower case, or empty. */
export function originOf(header: string): { sender: string; source: string } {
  const sender = senderOf(header);
  return { sender, source: listIdOf(header) || sender.replace(SERIAL_NAME, '') };
}
