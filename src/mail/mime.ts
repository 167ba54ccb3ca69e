import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import type * as Mailparser from 'mailparser';
import { SECOND } from '../base/time.ts';

/** A part that is missing or unreadable is empty. */
export interface Content {
  subject: string;
  text: string;
  html: string;
  attachments: { name: string; type: string }[];
}

const OPTIONS: Mailparser.MailParserOptions = {
  skipHtmlToText: true,
  skipTextToHtml: true,
  checksumAlgo: false,
  // mailparser never finishes on an enclosed message that is empty, so it must treat them all as attachments.
  ignoreEmbedded: true,
  maxChildNodes: 1500,
};

/** Far beyond any real work: it only keeps a stalled parser from stalling a sweep. */
const PATIENCE = 30 * SECOND;

let library: typeof Mailparser | undefined;

function mailparser(): typeof Mailparser {
  if (library) return library;
  // The CommonJS build loads a third faster: the other one loads libmime twice.
  library = createRequire(import.meta.url)('mailparser') as typeof Mailparser;
  // V8 takes some of mailparser's objects for long-lived, and they then keep each message's garbage alive.
  if (isMainThread) setFlagsFromString('--no-allocation-site-pretenuring');
  return library;
}

/**
 * What mailparser had found when it finished or gave up, and the first enclosed message, undecoded. `charset` is for
 * text that names none.
 */
export function readMime(message: Buffer, charset: string): Promise<{ content: Content; enclosed: Buffer }> {
  const content: Content = { subject: '', text: '', html: '', attachments: [] };
  let enclosed: Buffer[] | undefined;
  return new Promise((resolve) => {
    const parser = new (mailparser().MailParser)({ ...OPTIONS, defaultTextCharset: charset });
    const timer = setTimeout(finish, PATIENCE);
    function finish(): void {
      clearTimeout(timer);
      resolve({ content, enclosed: Buffer.concat(enclosed ?? []) });
    }
    parser.on('headers', (headers) => {
      content.subject = String(headers.get('subject') ?? '');
    });
    parser.on('data', (part) => {
      if (part.type === 'text') {
        content.text = part.text ?? '';
        content.html = part.html ?? '';
        return finish();
      }
      content.attachments.push({ name: part.filename ?? '', type: part.contentType || '' });
      part.content.on('error', finish);
      if (part.contentType === 'message/rfc822' && !enclosed) {
        enclosed = [];
        part.content.on('data', (chunk: Buffer) => enclosed?.push(chunk));
      }
      part.release?.();
    });
    parser.on('error', finish);
    parser.end(message);
  });
}

/** The mailboxes in an address field, with their names decoded. */
export function mailboxesIn(field: string): { address: string; name: string }[] {
  const { value } = mailparser().parseAddressHeader(field, { flatten: true });
  return value.map(({ address = '', name }) => ({ address, name }));
}
