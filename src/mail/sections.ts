import { fieldOf, splitHeader } from './header.ts';
import { PREFIX_BYTES } from './limits.ts';

export interface Sections {
  /** One character a byte, with LF line ends. */
  header: string;
  body: Buffer;
}

/** What an mbox puts before a message. With a colon, it would be the `From` field in its obsolete form. */
const ENVELOPE = /^>?From (?![ \t]*:)[^\n]*\n?/;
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

/** Ends at a line where one is near, so that no character or escape is cut in half. */
function prefixOf(raw: Buffer): Buffer {
  if (raw.length < PREFIX_BYTES) return raw;
  const end = raw.lastIndexOf('\n', PREFIX_BYTES - 1) + 1;
  return raw.subarray(0, end > PREFIX_BYTES - 1000 ? end : PREFIX_BYTES);
}

/** Classic Mac OS ended lines with CR alone. */
function withLineFeeds(prefix: Buffer): Buffer {
  return prefix.includes('\n') ? prefix : Buffer.from(prefix.toString('latin1').replaceAll('\r', '\n'), 'latin1');
}
