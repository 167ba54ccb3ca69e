import type { Excerpt } from '../filter/classifier.ts';
import type { Parts } from './decode.ts';
import { excerptOfHeader } from './excerpt-header.ts';
import { visibleText } from './visible.ts';

// With the header's, these bounds keep a deflated excerpt near 4 kB at most.
const LINE_LENGTH = 256;
const TEXT_BYTES = 5000;
const MARKUP_LENGTH = 1024;
const MOST_ATTACHMENTS = 10;
const ATTACHMENT_LENGTH = 128;

/** A plain part shorter than this may only say to read the HTML. */
const STUB_LENGTH = 200;
/** Characters without a shape, which pad previews and break up words. */
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]|\u034f/g;
/** The end of a tracking link is noise that no compression shrinks. A run of blanks is only layout. */
const OVERLONG = /(:\/\/[!-~]{48})[!-~]+|(\s{8})\s+/g;

export function excerptOf(parts: Parts): Excerpt {
  return {
    sender: parts.sender,
    source: parts.source,
    subject: parts.subject.slice(0, LINE_LENGTH),
    header: excerptOfHeader(parts.header),
    text: startOf(textOf(parts)),
    markup: parts.html.slice(0, MARKUP_LENGTH),
    attachments: parts.attachments
      .slice(0, MOST_ATTACHMENTS)
      .map(({ name, type }) => `${name.slice(-ATTACHMENT_LENGTH)} ${type.slice(0, ATTACHMENT_LENGTH)}`.trim()),
  };
}

function textOf({ text, html }: Parts): string {
  const plain = text.replace(INVISIBLE, '').replace(OVERLONG, '$1$2').trim();
  if (!html || plain.length >= STUB_LENGTH) return plain;
  const visible = visibleText(html).replace(INVISIBLE, '').replace(/\s+/g, ' ').trim();
  return visible.length > plain.length ? visible : plain;
}

const room = new Uint8Array(TEXT_BYTES);
const encoder = new TextEncoder();

/** Bounded in bytes, since a script with few characters to a word has more bytes to each. */
function startOf(text: string): string {
  return text.slice(0, encoder.encodeInto(text, room).read);
}
