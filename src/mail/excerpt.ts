import type { Parts } from './decode.ts';
import { excerptOfHeader } from './excerpt-header.ts';
import { INVISIBLE, visibleText } from './visible.ts';

/** The bounded part of a message that classifiers see and lessons keep. */
export interface Excerpt {
  /** The `From` address in lower case, or empty. */
  sender: string;
  /** The mailing list, or else the sender (its `@domain`, if the rest is a serial number): its mail is alike. */
  source: string;
  subject: string;
  /** The fields that tell who sent it and how it came, one a line and one character a byte. No dates or verdicts. */
  header: string;
  /** What a reader sees, without markup. */
  text: string;
  /** The start of the HTML source, if there is any. */
  markup: string;
  /** The name and type of each attachment. */
  attachments: string[];
}

// With the header's, these bounds keep a deflated excerpt near 4 kB at most.
const LINE_LENGTH = 256;
const TEXT_BYTES = 5000;
const MARKUP_LENGTH = 1024;
const MAX_ATTACHMENTS = 10;
const ATTACHMENT_LENGTH = 128;

/** Plain text stands for the HTML if it has this share of the longer words in the HTML's opening. */
const TWIN = { share: 0.5, opening: 1500, word: /\p{L}{4,}/gu };
/** The end of a tracking link is noise that no compression shrinks. A run of blanks is only layout. */
const OVERLONG = /(:\/\/[!-~]{48})[!-~]+|(\s{8})\s+/g;

export function excerptOf(parts: Parts): Excerpt {
  return {
    sender: parts.sender,
    source: parts.source,
    subject: parts.subject.slice(0, LINE_LENGTH),
    header: excerptOfHeader(parts.header),
    text: textOf(parts),
    markup: parts.html.slice(0, MARKUP_LENGTH),
    attachments: parts.attachments
      .slice(0, MAX_ATTACHMENTS)
      .map(({ name, type }) => `${name.slice(-ATTACHMENT_LENGTH)} ${type.slice(0, ATTACHMENT_LENGTH)}`.trim()),
  };
}

/** A reader sees the HTML. The plain text beside it is tidier, but may be a stub, a footer or a spammer's decoy. */
function textOf({ text, html }: Parts): string {
  const plain = startOf(text.replace(INVISIBLE, '').replace(OVERLONG, '$1$2').trim());
  if (!html) return plain;
  const visible = visibleText(html);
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
