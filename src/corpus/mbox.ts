import { Failure } from '../base/failure.ts';
import { fieldOf, splitHeader } from '../mail/header.ts';
import { MAX_BYTES } from '../mail/limits.ts';
import { START_BYTES } from './file.ts';

const FROM = Buffer.from('\nFrom ');
/**
 * Not every writer escapes `From ` in a body, so a separator must also hold a time, or only an address, or (from
 * Thunderbird) nothing, and be followed by a header field. Mail that passed through another mbox has that one's between.
 */
const SEPARATOR =
  /^From (?:(?:-|MAILER-DAEMON|[^ \n@]*@[^ \n]*)? *\r?|[^\n]*\d:\d\d(?:[^\n]* \d{4}\r?\n\r?|[^\n]*))\n(?:>+From [^\n]*\n)*[!-9;-~]+[ \t]*:/;
const SEPARATORS = /^[^\n]*\n(?:\r?\n(?=[!-9;-~]+:))?(?:>+From [^\n]*\n)*/;
/** What `git format-patch` writes first. Mail often quotes it. */
const PATCH = /^From [\da-f]{40} /;
const SEPARATOR_BYTES = 512;
/** A message is held until its end is known, but only this much of it. */
const MAX_HELD_BYTES = 16 * 1024 * 1024;

export function startsMbox(start: Buffer): boolean {
  return /^>?From (?![ \t]*:)/.test(textAt(start, 0));
}

/** Whether what starts as one message goes on as an mbox. */
export function becomesMbox(start: Buffer): boolean {
  let separators = 0;
  for (let at = start.indexOf(FROM); at >= 0 && separators < 2; at = start.indexOf(FROM, at + 1)) {
    const text = textAt(start, at + 1);
    if (SEPARATOR.test(text) && !PATCH.test(text)) separators++;
  }
  return separators === 2;
}

/** Cuts an mbox of any variant (mboxo, mboxrd, mboxcl, mboxcl2) into the starts of its messages as its chunks come. */
export class MboxSplitter {
  /** From the separator of the first message that has not ended. */
  #chunks: Buffer[] = [];
  #length = 0;
  /** Looking again only when there is twice as much keeps the time linear. */
  #wanted = 0;

  /** The messages that are now known to be complete. Without a chunk, the mbox has ended. */
  *split(chunk?: Buffer): Generator<Buffer> {
    if (chunk) this.#chunks.push(chunk);
    this.#length += chunk?.length ?? 0;
    if (chunk && this.#length < this.#wanted) return;
    let bytes: Buffer = Buffer.concat(this.#chunks);
    if (/^[^\r\n]*\r[^\r\n]+\r/.test(textAt(bytes, 0))) {
      throw new Failure('permanent', {
        code: 'not-mail',
        cause: 'its lines end in CR alone',
        remedy: 'convert them to LF',
      });
    }
    for (let first = firstOf(bytes, !chunk); first; first = firstOf(bytes, !chunk)) {
      yield first.message;
      bytes = bytes.subarray(first.end);
    }
    if (bytes.length > MAX_HELD_BYTES + START_BYTES) {
      bytes = Buffer.concat([bytes.subarray(0, START_BYTES), bytes.subarray(-SEPARATOR_BYTES)]);
    }
    this.#chunks = [bytes];
    this.#length = bytes.length;
    this.#wanted = 2 * bytes.length;
  }
}

/** The first message and where the next begins, if these bytes show that. */
function firstOf(bytes: Buffer, ended: boolean): { message: Buffer; end: number } | undefined {
  const decided = ended ? bytes.length : bytes.length - SEPARATOR_BYTES;
  if (decided <= 0) return undefined;
  const start = SEPARATORS.exec(textAt(bytes, 0))?.[0].length ?? bytes.indexOf('\n') + 1;
  let next = bytes.indexOf(FROM, start);
  while (next >= 0 && !SEPARATOR.test(textAt(bytes, next + 1))) next = bytes.indexOf(FROM, next + 1);
  const end = next >= 0 ? next + 1 : bytes.length;
  if (end > decided) return undefined;

  // A length that the header gives holds if the next message, or the end, is exactly there.
  const declared = start + declaredLength(bytes.subarray(start, end));
  if (declared > decided && !ended) return undefined;
  const after = declared + (/^(?:\r?\n){0,2}/.exec(textAt(bytes, declared))?.[0].length ?? 0);
  if (declared > start && ((ended && after === bytes.length) || SEPARATOR.test(textAt(bytes, after)))) {
    return { message: Buffer.from(bytes.subarray(start, Math.min(declared, start + MAX_BYTES))), end: after };
  }
  return { message: unescaped(bytes.subarray(start, end)), end };
}

/** Of header and body together, or 0. */
function declaredLength(message: Buffer): number {
  const { header, body } = splitHeader(message.subarray(0, MAX_BYTES));
  const length = Number(/^\d+$/.exec(fieldOf(header, 'Content-Length') ?? '')?.[0]);
  return body && length < MAX_HELD_BYTES - MAX_BYTES ? body.byteOffset - message.byteOffset + length : 0;
}

/** A copy without what the mbox added: the escapes and the closing empty line. */
function unescaped(stored: Buffer): Buffer {
  const closing = /\n(\r?\n)$/.exec(textAt(stored, Math.max(stored.length - 3, 0)))?.[1] ?? '';
  const message = stored.subarray(0, Math.min(stored.length - closing.length, START_BYTES));
  if (!message.includes('>From ')) return Buffer.from(message.subarray(0, MAX_BYTES));
  return Buffer.from(message.toString('latin1').replace(/\n>(>*From )/g, '\n$1'), 'latin1').subarray(0, MAX_BYTES);
}

function textAt(bytes: Buffer, at: number): string {
  return bytes.toString('latin1', at, at + SEPARATOR_BYTES);
}
