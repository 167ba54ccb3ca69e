import { contentOf } from './content.ts';
import { PREFIX_BYTES } from './limits.ts';
import type { Content } from './mime.ts';
import { type Origin, originOf } from './origin.ts';
import { originalIn } from './report.ts';
import { sectionsOf } from './sections.ts';

/** What the start of a message says. A part that is missing or unreadable is empty. */
export interface Parts extends Content, Required<Origin> {
  /** Whether the message goes on past what was read, with its text not yet at an end. */
  cutShort: boolean;
  /** Header lines as they were sent, one character a byte, with LF line ends. */
  header: string;
}

/** Never fails for what a message holds: a broken one is judged on what it has. */
export async function decode(raw: Buffer): Promise<Parts> {
  const sections = sectionsOf(raw);
  const original = originalIn(sections);
  const sent = original ?? sections;
  return {
    ...(await contentOf(sent)),
    header: sent.header,
    ...originOf(sent.header),
    // An attachment never vouches for its sender.
    ...(original && { authResults: [] }),
    cutShort: raw.length >= PREFIX_BYTES,
  };
}
