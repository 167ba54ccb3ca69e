import { isUtf8 } from 'node:buffer';
import { fieldOf } from './header.ts';
import { type Content, readMime } from './mime.ts';
import { type Sections, sectionsOf } from './sections.ts';

/** Taken as they stand, since white space counts in a boundary. */
const CONTENT_FIELDS = /^content-(?:type|transfer-encoding|disposition)[ \t]*:.*(?:\n[ \t].*)*/gim;
/** Western mail that names no charset is mostly in this one, and text in any other still keeps its differences. */
const LEGACY_CHARSET = 'windows-1252';
const DEEPEST_ENCLOSURE = 3;

/** What a reader would see of a message, followed by what they would see of a message that it encloses. */
export async function contentOf({ header, body }: Sections, depth = 0): Promise<Content> {
  // Each field that mailparser sees costs time, so it gets only those that it must decode.
  const read = (fields: string[]): ReturnType<typeof readMime> => {
    const head = Buffer.from([subjectField(header), ...fields, '\n'].join('\n'), 'latin1');
    return readMime(Buffer.concat([head, body]), isUtf8(body) ? 'utf-8' : LEGACY_CHARSET);
  };
  const fields = header.match(CONTENT_FIELDS) ?? [];
  const { content, enclosed } = await read(fields);
  if (enclosed.length > 0 && depth < DEEPEST_ENCLOSURE) {
    return joined(content, await contentOf(sectionsOf(enclosed), depth + 1));
  }
  if (body.length === 0 || !hidesText(content, header)) return content;
  const encoding = fields.filter((field) => /^content-transfer/i.test(field));
  const { text, html } = (await read([plainTypeField(header), ...encoding])).content;
  return { ...content, text, html };
}

function joined(outer: Content, inner: Content): Content {
  const join = (...pieces: string[]): string => pieces.filter(Boolean).join('\n');
  return {
    subject: outer.subject,
    text: join(outer.text, inner.text),
    html: join(outer.html, inner.html),
    attachments: [...outer.attachments, ...inner.attachments],
  };
}

/** A broken boundary, type or disposition leaves mailparser with no text, where a reader may well see some. */
function hidesText({ text, html, attachments }: Content, header: string): boolean {
  if (text || html) return false;
  const type = fieldOf(header, 'Content-Type') ?? '';
  return attachments.length === 0 || /^text\//i.test(type) || !type.includes('/');
}

function plainTypeField(header: string): string {
  const type = /^text\/html/i.test(fieldOf(header, 'Content-Type') ?? '') ? 'text/html' : 'text/plain';
  const charset = charsetOf(header);
  return `Content-Type: ${type}${charset ? `; charset=${charset}` : ''}`;
}

/** A subject of raw 8-bit text is in UTF-8 (RFC 6532) or else, as mail clients assume, in the charset of the body. */
function subjectField(header: string): string {
  const subject = fieldOf(header, 'Subject') ?? '';
  const bytes = Buffer.from(subject, 'latin1');
  if (isUtf8(bytes)) return `Subject: ${subject}`;
  return `Subject: =?${charsetOf(header) ?? LEGACY_CHARSET}?B?${bytes.toString('base64')}?=`;
}

/** The charset that the header names, unless it is one that needs no naming. */
function charsetOf(header: string): string | undefined {
  return /charset ?= ?"?(?!us-ascii|utf-?8)([\w.:-]+)/i.exec(fieldOf(header, 'Content-Type') ?? '')?.[1];
}
