import { isUtf8 } from 'node:buffer';
import { fieldOf } from './header.ts';
import { DEFAULT_CHARSET, type Mime, type Part, readMime } from './mime.ts';
import { type Sections, sectionsOf, typeOf } from './sections.ts';

/** The text parts of one message, decoded. */
interface Texts {
  /** In the order in which they are shown. */
  shown: { source: string; html: boolean }[];
  /** Plain text that the HTML is shown in place of. */
  alternative: string;
  /** That text came after the HTML, so some mail programs show it instead. */
  rival: boolean;
}

export interface Content extends Pick<Mime, 'subject' | 'attachments' | 'failed'> {
  texts: Texts;
  enclosed?: { content: Content; inline: boolean };
  /** The last part is plain text that a later one would have been shown in place of. */
  endsInAlternative: boolean;
}

/** Taken as they stand, since white space counts in a boundary. */
const CONTENT_FIELDS = /(?<=^|\n)content-(?:type|transfer-encoding|disposition)[ \t]*:[^\n]*(?:\n[ \t][^\n]*)*/gi;
const LONGEST_SUBJECT = 16 * 1024;
const DEEPEST_ENCLOSURE = 3;

/** The parts that a mail program shows of a message, and of a message that it encloses. */
export async function contentOf({ header, body }: Sections, depth = 0): Promise<Content> {
  // Each field that mailparser sees costs time, so it gets only those that it must decode.
  const read = (fields: string[]): Promise<Mime> =>
    readMime(Buffer.concat([Buffer.from([subjectField(header), ...fields, '\n'].join('\n'), 'latin1'), body]));
  const fields = header.match(CONTENT_FIELDS) ?? [];
  const { root, enclosed, ...mime } = await read(fields);
  const content: Content = { ...mime, texts: textsOf(root), endsInAlternative: endsInAlternative(root) };
  if (enclosed?.chunks.length && depth < DEEPEST_ENCLOSURE) {
    const inner = await contentOf(sectionsOf(Buffer.concat(enclosed.chunks)), depth + 1);
    content.attachments.push(...inner.attachments);
    content.enclosed = { content: inner, inline: enclosed.inline };
  } else if (body.length > 0 && hidesText(content, header)) {
    const encoding = fields.filter((field) => /^content-transfer/i.test(field));
    content.texts = textsOf((await read([plainTypeField(header), ...encoding])).root);
  }
  return content;
}

function textsOf(part: Part | undefined): Texts {
  const texts: Texts = { shown: [], alternative: '', rival: false };
  const collect = ({ contentType, textContent, children, headers }: Part): void => {
    if (textContent) texts.shown.push({ source: textContent, html: contentType === 'text/html' });
    if (contentType === 'multipart/alternative') {
      const shown = children.findLast(isRich) ?? children.findLast(hasText);
      const plain = children.findLast((child) => child !== shown && child.contentType === 'text/plain');
      texts.alternative ||= plain?.textContent ?? '';
      texts.rival ||= plain !== undefined && plain === children.findLast(hasText);
      if (shown) collect(shown);
    } else if (contentType === 'multipart/related') {
      // The other parts are only what the root refers to (RFC 2387).
      const { params } = headers.get('content-type') as { params: { start?: string } };
      const named = children.find((child) => params.start && child.headers.get('content-id') === params.start);
      const root = named && hasText(named) ? named : children.find(hasText);
      // Some programs show HTML here even where it is not the root.
      for (const shown of new Set([root, root && isRich(root) ? root : children.find(isRich)]))
        if (shown) collect(shown);
    } else {
      children.forEach(collect);
    }
  };
  if (part) collect(part);
  return texts;
}

const hasText = (part: Part): boolean => Boolean(part.textContent) || part.children.some(hasText);
const isRich = (part: Part): boolean =>
  (part.contentType === 'text/html' && Boolean(part.textContent)) || part.children.some(isRich);

function endsInAlternative(part: Part | undefined): boolean {
  const last = part?.children.at(-1);
  if (!last) return false;
  return (part?.contentType === 'multipart/alternative' && !isRich(last)) || endsInAlternative(last);
}

/** A broken boundary, type or disposition leaves mailparser with no text, where a reader may well see some. */
function hidesText({ texts, attachments }: Content, header: string): boolean {
  if (texts.shown.length > 0) return false;
  const type = typeOf(header);
  return attachments.length === 0 || /^text\//i.test(type) || !type.includes('/');
}

function plainTypeField(header: string): string {
  const type = /^text\/html/i.test(typeOf(header)) ? 'text/html' : 'text/plain';
  const charset = charsetOf(header);
  return `Content-Type: ${type}${charset ? `; charset=${charset}` : ''}`;
}

/** A subject of raw 8-bit text is in UTF-8 (RFC 6532) or else, as mail clients assume, in the charset of the body. */
function subjectField(header: string): string {
  const subject = (fieldOf(header, 'Subject') ?? '').slice(0, LONGEST_SUBJECT);
  const bytes = Buffer.from(subject, 'latin1');
  if (isUtf8(bytes)) return `Subject: ${subject}`;
  const charset = charsetOf(header)?.replace(/^(?:us-ascii|utf-?8)$/i, '') || DEFAULT_CHARSET;
  return `Subject: =?${charset}?B?${bytes.toString('base64')}?=`;
}

function charsetOf(header: string): string | undefined {
  return /charset ?= ?"?([\w.:-]+)/i.exec(typeOf(header))?.[1];
}
