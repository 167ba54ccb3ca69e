import type { Parts } from './decode.ts';
import { excerptOfHeader } from './excerpt-header.ts';
import { fieldOf } from './header.ts';
import { addressesIn, type Origin } from './origin.ts';
import { INVISIBLE, visibleText } from './visible.ts';

/** The bounded part of a message that classifiers see and lessons keep. */
export interface Excerpt extends Origin {
  /** Absent in lessons of the first version, as is every optional field. */
  version?: typeof VERSION;
  subject: string;
  /** The fields that tell who sent it and how it came, one a line and one character a byte. No dates or verdicts. */
  header: string;
  /** What a reader sees, without markup. */
  text: string;
  /** The start of the HTML source, if there is any. */
  markup: string;
  /** The name and type of each attachment. */
  attachments: string[];
  /** The first address in `To`, or empty. */
  recipient?: string;
  /** The `Date` field in milliseconds, or 0. It is for showing: the sender wrote it. */
  date?: number;
  makeup?: Makeup;
}

/** How the body of a message is made. Lengths are in characters, of the part that was read. */
export interface Makeup {
  html: boolean;
  /** Of the text that the HTML shows. */
  visibleLength: number;
  /** Of the text in the HTML that a reader cannot see. */
  hiddenLength: number;
  /** Images that are shown. */
  images: number;
  /** What those images give as their `alt` text. */
  altText: string;
  /** The scheme and host of the links that a reader sees, such as `https://example.org`, commonest first. */
  links: { origin: string; count: number }[];
  /** Of all links, also those whose host found no room in `links`. */
  linkCount: number;
  /** There is a plain part beside the HTML, and it says something else. */
  plainDiffers: boolean;
  /** The text goes on past what was read. */
  cutShort: boolean;
  /** So much else comes before the text that the limit of reading was reached first. */
  padded: boolean;
}

const VERSION = 2;

// With the header's, these bounds keep a deflated excerpt near 4 kB at most.
const LINE_LENGTH = 256;
const TEXT_BYTES = 5000;
const MARKUP_LENGTH = 1024;
const MAX_ATTACHMENTS = 10;
const ATTACHMENT_LENGTH = 128;
const MAX_LINK_HOSTS = 12;
const LINK = /https?:\/\/[\w.-]{1,80}/gi;

/** Plain text stands for the HTML if it has this share of the longer words in the HTML's opening. */
const TWIN = { share: 0.5, opening: 1500, word: /\p{L}{4,}/gu };
/** The end of a tracking link is noise that no compression shrinks. A run of blanks is only layout. */
const OVERLONG = /(:\/\/[!-~]{48})[!-~]+|(\s{8})\s+/g;

export function excerptOf(parts: Parts): Excerpt {
  const { subject, header, text, html, attachments, cutShort, ...origin } = parts;
  const visible = visibleText(html);
  return {
    version: VERSION,
    ...origin,
    recipient: addressesIn(header, 'To')[0] ?? '',
    date: Date.parse(fieldOf(header, 'Date') ?? '') || 0,
    makeup: makeupOf(text, html, cutShort, visible),
    subject: subject.slice(0, LINE_LENGTH),
    header: excerptOfHeader(header),
    text: textOf(parts, visible),
    markup: parts.html.slice(0, MARKUP_LENGTH),
    attachments: attachments
      .slice(0, MAX_ATTACHMENTS)
      .map(({ name, type }) => `${name.slice(-ATTACHMENT_LENGTH)} ${type.slice(0, ATTACHMENT_LENGTH)}`.trim()),
  };
}

function makeupOf(text: string, html: string, cutShort: boolean, visible: string): Makeup {
  const links = (html ? html.match(/(?<=href=["']?)https?:\/\/[\w.-]{1,80}/gi) : text.match(LINK)) ?? [];
  const counts = new Map<string, number>();
  for (const link of links) counts.set(link.toLowerCase(), (counts.get(link.toLowerCase()) ?? 0) + 1);
  return {
    html: html !== '',
    visibleLength: visible.replace(LINK, '').trim().length,
    hiddenLength: 0,
    images: html.match(/<img\b/gi)?.length ?? 0,
    altText: '',
    links: [...counts]
      .map(([origin, count]) => ({ origin, count }))
      .sort((a, b) => b.count - a.count)
      .slice(0, MAX_LINK_HOSTS),
    linkCount: links.length,
    plainDiffers: html !== '' && text.trim() !== '' && !repeats(text, visible),
    cutShort,
    padded: false,
  };
}

/** A reader sees the HTML. The plain text beside it is tidier, but may be a stub, a footer or a spammer's decoy. */
function textOf({ text, html }: Parts, visible: string): string {
  const plain = startOf(text.replace(INVISIBLE, '').replace(OVERLONG, '$1$2').trim());
  if (!html) return plain;
  return plain && repeats(plain, visible) ? plain : startOf(`${visible}\n${plain}`.trim());
}

function repeats(plain: string, visible: string): boolean {
  const said = plain.toLowerCase();
  const words = [...new Set(visible.slice(0, TWIN.opening).toLowerCase().match(TWIN.word))];
  return words.filter((word) => said.includes(word)).length >= TWIN.share * words.length;
}

const room = new Uint8Array(TEXT_BYTES);
const encoder = new TextEncoder();

/** Bounded in bytes, since a script with few characters to a word has more bytes to each. */
function startOf(text: string): string {
  return text.slice(0, encoder.encodeInto(text, room).read);
}
