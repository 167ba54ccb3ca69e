import { createRequire } from 'node:module';
import type * as Mailparser from 'mailparser';
import { SECOND } from '../base/time.ts';

/** A node of mailparser's tree. That is not public, but its `text` and `html` run together parts that are not shown together. */
export interface Part {
  contentType: string | false;
  disposition?: string;
  /** Decoded, if it is text that is not attached. */
  textContent?: string;
  children: Part[];
  headers: Mailparser.Headers;
}

export interface Mime {
  subject: string;
  root: Part | undefined;
  attachments: { name: string; type: string }[];
  /** The first enclosed message, undecoded, and whether it is shown without being opened. */
  enclosed?: { chunks: Buffer[]; inline: boolean };
  /** The parser gave up before the end. */
  failed: boolean;
}

/** Western mail that names no charset is mostly in this one, and text in any other still keeps its differences. */
export const DEFAULT_CHARSET = 'windows-1252';

const OPTIONS: Mailparser.MailParserOptions = {
  skipHtmlToText: true,
  skipTextToHtml: true,
  checksumAlgo: false,
  defaultTextCharset: DEFAULT_CHARSET,
  // mailparser never finishes on an enclosed message that is empty, so it must treat them all as attachments.
  ignoreEmbedded: true,
  maxChildNodes: 1500,
};

/** Far beyond any real work: it only keeps a stalled parser from stalling a sweep. */
const PATIENCE = 30 * SECOND;

let library: typeof Mailparser | undefined;

function mailparser(): typeof Mailparser {
  // The CommonJS build loads a third faster: the other one loads libmime twice.
  library ??= createRequire(import.meta.url)('mailparser') as typeof Mailparser;
  return library;
}

/** What mailparser had found when it finished or gave up. */
export function readMime(message: Buffer): Promise<Mime> {
  const mime: Mime = { subject: '', root: undefined, attachments: [], failed: false };
  return new Promise((resolve) => {
    const parser: Mailparser.MailParser & { tree?: Part | false } = new (mailparser().MailParser)(OPTIONS);
    const finish = (failed: boolean): void => {
      clearTimeout(timer);
      resolve({ ...mime, subject: parser.subject ?? '', root: parser.tree || undefined, failed });
    };
    const fail = (): void => finish(true);
    const timer = setTimeout(fail, PATIENCE);
    parser.on('data', (part) => {
      if (part.type === 'text') return finish(false);
      mime.attachments.push({ name: part.filename ?? '', type: part.contentType || '' });
      part.content.on('error', fail);
      if (part.contentType === 'message/rfc822' && !mime.enclosed) {
        const chunks: Buffer[] = [];
        mime.enclosed = { chunks, inline: part.contentDisposition !== 'attachment' };
        part.content.on('data', (chunk: Buffer) => chunks.push(chunk));
      }
      part.release?.();
    });
    parser.on('error', fail);
    parser.end(message);
  });
}

/** The mailboxes in an address field, with their names decoded. */
export function mailboxesIn(field: string): { address: string; name: string }[] {
  const { value } = mailparser().parseAddressHeader(field, { flatten: true });
  return value.map(({ address = '', name }) => ({ address, name }));
}
