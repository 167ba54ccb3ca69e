import { bodyOf, type Makeup } from './body.ts';
import { contentOf } from './content.ts';
import { excerptOfHeader } from './excerpt-header.ts';
import { fieldOf, oneLine } from './header.ts';
import { LITTLE_TEXT } from './html/visible.ts';
import { MAX_BYTES, PREFIX_BYTES } from './limits.ts';
import { addressesIn, type Origin, originOf } from './origin.ts';
import { originalIn } from './report.ts';
import { attachmentAtEnd, sectionsOf } from './sections.ts';

/** The bounded part of a message that classifiers see and lessons keep. */
export interface Excerpt extends Origin {
  /** Absent in lessons of the first version, as is every optional field. */
  version?: typeof VERSION;
  subject: string;
  /** The fields that tell who sent it and how it came, one a line and one character a byte. No dates or verdicts. */
  header: string;
  /** What a reader sees, without markup. */
  text: string;
  /** The first tags of the HTML, if there is any. */
  markup: string;
  /** The name and type of each attachment. */
  attachments: string[];
  /** The first address in `To`, or empty. */
  recipient?: string;
  /** The `Date` field in milliseconds, or 0. It is for showing: the sender wrote it. */
  date?: number;
  makeup?: Makeup;
}

export type { Makeup };

const VERSION = 2;

// With those of the header and the text, these bounds keep a deflated excerpt near 4 kB at most.
const MARKUP_LENGTH = 1024;
const MAX_ATTACHMENTS = 10;
const ATTACHMENT_LENGTH = 128;

/** Never fails for what a message holds: a broken one is judged on what it has. */
export async function excerptOf(raw: Buffer): Promise<Excerpt> {
  const prefix = raw.subarray(0, PREFIX_BYTES);
  // So that a file reads as its copy on a server does, of which no more would be fetched.
  return (raw.length >= PREFIX_BYTES && (await excerptOfPrefix(prefix))) || read(raw.subarray(0, MAX_BYTES));
}

/** Nothing, unless the prefix of a longer message holds all that a reader sees first. */
export async function excerptOfPrefix(prefix: Buffer): Promise<Excerpt | undefined> {
  if (attachmentAtEnd(sectionsOf(prefix)) !== 'apart') return undefined;
  const excerpt = await read(prefix);
  return excerpt.text.length >= LITTLE_TEXT ? excerpt : undefined;
}

async function read(raw: Buffer): Promise<Excerpt> {
  const outer = sectionsOf(raw);
  const original = originalIn(outer);
  const { header } = original ?? outer;
  const content = await contentOf(original ?? outer);
  const tags =
    content.texts.shown
      .find(({ html }) => html)
      ?.source.slice(0, 4 * MARKUP_LENGTH)
      .match(/<[a-z/][^<>]*>/gi) ?? [];
  return {
    version: VERSION,
    ...originOf(header),
    // An attachment never vouches for its sender.
    ...(original && { authResults: [] }),
    recipient: addressesIn(header, 'To')[0] ?? '',
    date: Date.parse(fieldOf(header, 'Date') ?? '') || 0,
    subject: oneLine(content.subject),
    header: excerptOfHeader(header),
    ...bodyOf(content, raw.length === MAX_BYTES && !attachmentAtEnd(outer)),
    markup: tags.join('').slice(0, MARKUP_LENGTH),
    attachments: content.attachments
      .slice(0, MAX_ATTACHMENTS)
      .map(({ name, type }) => `${name.slice(-ATTACHMENT_LENGTH)} ${type.slice(0, ATTACHMENT_LENGTH)}`.trim()),
  };
}
