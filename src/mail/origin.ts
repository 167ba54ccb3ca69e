import { fieldOf } from './header.ts';
import { firstAddress } from './mime.ts';

const LONGEST_FROM = 4096;
const LONGEST_NAME = 256;
/** A bulk sender's mailbox name that changes with each message. */
const SERIAL_NAME = /^(?=[^@]*\d)[^@]{21,}/;

/** By `From` field. Most mail is from a few senders, and parsing an address is slow. */
const senders = new Map<string, string>();
const MOST_REMEMBERED = 1000;

function senderOf(header: string): string {
  const from = fieldOf(header, 'From') ?? '';
  // Cut short, a display name could pass for the address.
  if (from.length > LONGEST_FROM) return '';
  if (senders.size >= MOST_REMEMBERED) senders.clear();
  const sender =
    senders.get(from) ?? firstAddress(Buffer.from(from, 'latin1').toString()).toLowerCase().slice(0, LONGEST_NAME);
  senders.set(from, sender);
  return sender;
}

function listIdOf(header: string): string {
  const field = fieldOf(header, 'List-Id') ?? '';
  return (/<([^<>]*)>/.exec(field)?.[1] ?? field).toLowerCase().slice(0, LONGEST_NAME);
}

/** Who sent a message, and the mailing list or sender that it counts under. Both are in lower case, or empty. */
export function originOf(header: string): { sender: string; source: string } {
  const sender = senderOf(header);
  return { sender, source: listIdOf(header) || sender.replace(SERIAL_NAME, '') };
}
