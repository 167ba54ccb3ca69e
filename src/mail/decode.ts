import { fieldOf, splitHeader } from './header.ts';
import { PREFIX_BYTES } from './limits.ts';

/** What the start of a message says. A part that is missing or unreadable is empty. */
export interface Parts {
  /** Header lines as they were sent, one character a byte, each ending in LF. */
  header: string;
  /** The `From` address in lower case. */
  sender: string;
  /** The `List-Id` without its description, in lower case. */
  listId: string;
  subject: string;
  text: string;
  html: string;
  attachments: { name: string; type: string }[];
}

const FIELDS = ['From', 'Subject', 'List-Id', 'Content-Type', 'Content-Transfer-Encoding', 'Content-Disposition'];

/** Never fails for what a message holds: a broken one is judged on what it has. */
export async function decode(raw: Buffer): Promise<Parts> {
  const { simpleParser } = await import('mailparser');
  const split = splitHeader(raw.subarray(0, PREFIX_BYTES));
  const header = split.header.replace(/^From [^\n]*\n/, '').replaceAll('\r\n', '\n');
  const fields = FIELDS.map((name) => `${name}: ${fieldOf(header, name) ?? ''}\n`).filter((f) => !f.endsWith(': \n'));
  const input = Buffer.concat([Buffer.from(`${fields.join('')}\n`, 'latin1'), split.body ?? Buffer.alloc(0)]);
  const options = { skipHtmlToText: true, skipTextToHtml: true, keepCidLinks: true, checksumAlgo: false as const };
  const mail = await simpleParser(input, options).catch(() => undefined);
  return {
    header,
    sender: mail?.from?.value[0]?.address?.toLowerCase() ?? '',
    listId: (/<([^<>]*)>/.exec(fieldOf(header, 'List-Id') ?? '')?.[1] ?? '').toLowerCase(),
    subject: mail?.subject ?? '',
    text: mail?.text ?? '',
    html: mail?.html || '',
    attachments: mail?.attachments.map((part) => ({ name: part.filename ?? '', type: part.contentType })) ?? [],
  };
}
