import { CR, fieldOf, LF, splitHeader } from './header.ts';
import { MAX_BYTES, PREFIX_BYTES } from './limits.ts';

export interface Sections {
  /** One character a byte, with LF line ends. */
  header: string;
  body: Buffer;
}

/** What an mbox puts before a message. With a colon, it would be the `From` field in its obsolete form. */
const ENVELOPE = /^>?From (?![ \t]*:)[^\n]*\n?/;
const NOT_TEXT = /^(?!text|multipart|message)[\w-]+\//i;
const FIELD = /^[a-z][\w.-]*[ \t]*:/i;
const FIELDS = /^(?:[!-9;-~]+[ \t]*:[^\n]*\n?(?:[ \t][^\n]*\n?)*)*/;

/** Whether these bytes start as a message does. */
export function looksLikeMail(raw: Buffer): boolean {
  return FIELD.test(raw.toString('latin1', 0, 512).replace(ENVELOPE, ''));
}

/** Divides the prefix of a message, also where it has no header or no empty line. */
export function sectionsOf(raw: Buffer): Sections {
  const prefix = withLineFeeds(prefixOf(raw));
  const split = splitHeader(prefix);
  let header = split.header.replace(ENVELOPE, '');
  let { body } = split;
  if (!body || !(FIELD.test(header) || fieldOf(header, 'From'))) {
    const start = split.header.length - header.length;
    header = FIELDS.exec(header)?.[0] ?? '';
    body = prefix.subarray(start + header.length);
  }
  return { header: header.replaceAll('\r\n', '\n'), body };
}

/** The parts directly inside a multipart message, undecoded. */
export function partsOf({ header, body }: Sections): Buffer[] {
  const [, quoted, bare] = /boundary ?= ?(?:"([^"]+)"|([^ ;]+))/i.exec(typeOf(header)) ?? [];
  const delimiter = Buffer.from(`--${quoted ?? bare}`, 'latin1');
  const parts: Buffer[] = [];
  let start = -1;
  for (let at = body.indexOf(delimiter); at >= 0; at = body.indexOf(delimiter, at + delimiter.length)) {
    const after = at + delimiter.length;
    const [rest, closes] = /^(--)?[ \t]*(?:\r?\n|$)/.exec(body.toString('latin1', after, after + 80)) ?? [];
    if (rest === undefined || (at > 0 && body[at - 1] !== LF)) continue;
    if (start >= 0) parts.push(body.subarray(start, at - (body[at - 2] === CR ? 2 : 1)));
    if (closes) return parts;
    start = after + rest.length;
  }
  return start < 0 ? parts : [...parts, body.subarray(start)];
}

/**
 * Whether these bytes end in an attachment that no later part could be shown in place of, and whether that is apart
 * from the text or is an image in its midst.
 */
export function attachmentAtEnd(sections: Sections): 'apart' | 'inline' | undefined {
  const outer = typeOf(sections.header);
  if (!/^multipart\/(?!alternative)/i.test(outer)) return NOT_TEXT.test(outer) ? 'apart' : undefined;
  const { header, body } = splitHeader(partsOf(sections).at(-1) ?? Buffer.alloc(0));
  const type = typeOf(header);
  if (body === undefined || /^multipart/i.test(type)) return undefined;
  if (/^attachment/i.test(fieldOf(header, 'Content-Disposition') ?? '')) return 'apart';
  if (!NOT_TEXT.test(type)) return undefined;
  return /^image/i.test(type) && !/^multipart\/related/i.test(outer) ? 'inline' : 'apart';
}

export function typeOf(header: string): string {
  return fieldOf(header, 'Content-Type') ?? '';
}

/** What was cut off at a limit ends at a line where one is near, so that no character or escape is cut in half. */
function prefixOf(raw: Buffer): Buffer {
  if (raw.length !== PREFIX_BYTES && raw.length !== MAX_BYTES) return raw;
  const end = raw.lastIndexOf(LF) + 1;
  return end > raw.length - 1000 ? raw.subarray(0, end) : raw;
}

/** Classic Mac OS ended lines with CR alone. */
function withLineFeeds(prefix: Buffer): Buffer {
  return prefix.includes('\n') ? prefix : Buffer.from(prefix.toString('latin1').replaceAll('\r', '\n'), 'latin1');
}
