import { contentOf } from './content.ts';
import { fieldOf } from './header.ts';
import { type Content, firstAddress } from './mime.ts';
import { sectionsOf } from './sections.ts';

/** What the start of a message says. A part that is missing or unreadable is empty. */
export interface Parts extends Content {
  /** Header lines as they were sent, one character a byte, with LF line ends. */
  header: string;
  /** The `From` address in lower case. */
  sender: string;
  /** The `List-Id` without its description, in lower case. */
  listId: string;
}

const LONGEST_FROM = 4096;

/** Never fails for what a message holds: a broken one is judged on what it has. */
export async function decode(raw: Buffer): Promise<Parts> {
  const sections = sectionsOf(raw);
  const { header } = sections;
  return { ...(await contentOf(sections)), header, sender: senderOf(header), listId: listIdOf(header) };
}

function senderOf(header: string): string {
  const from = fieldOf(header, 'From') ?? '';
  // Cut short, a display name could pass for the address.
  if (from.length > LONGEST_FROM) return '';
  return firstAddress(Buffer.from(from, 'latin1').toString()).toLowerCase();
}

function listIdOf(header: string): string {
  const field = fieldOf(header, 'List-Id') ?? '';
  return (/<([^<>]*)>/.exec(field)?.[1] ?? field).toLowerCase();
}
