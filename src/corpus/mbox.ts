import { PREFIX_BYTES } from '../mail/limits.ts';

const FROM = Buffer.from('\nFrom ');
/**
 * Not every writer escapes `From ` in a body, so a separator must also hold a time (or, from Thunderbird, nothing)
 * and be followed by a header field.
 */
const SEPARATOR = /^From (?:-? *|[^\n]*\d:\d\d[^\n]*)\r?\n[!-9;-~]+[ \t]*:/;
const SEPARATOR_BYTES = 512;

export function startsMbox(start: Buffer): boolean {
  return /^From (?![ \t]*:)/.test(start.toString('latin1', 0, SEPARATOR_BYTES));
}

/** Cuts an mbox into the prefixes of its messages as its chunks come. The rest of a message is never held. */
export class MboxSplitter {
  /** The end of the last chunk, where a separator may have begun. */
  #undecided: Buffer = Buffer.alloc(0);
  #pieces: Buffer[] = [];
  #room = SEPARATOR_BYTES + PREFIX_BYTES;

  /** The messages that `chunk` completes. Without a chunk, the mbox has ended. */
  *split(chunk?: Buffer): Generator<Buffer> {
    const bytes = chunk ? Buffer.concat([this.#undecided, chunk]) : this.#undecided;
    const decided = chunk ? Math.max(0, bytes.length - SEPARATOR_BYTES) : bytes.length;
    let start = 0;
    for (let at = bytes.indexOf(FROM); at >= 0 && at < decided; at = bytes.indexOf(FROM, at + 1)) {
      if (!SEPARATOR.test(bytes.toString('latin1', at + 1, at + SEPARATOR_BYTES))) continue;
      this.#keep(bytes.subarray(start, at + 1));
      yield this.#finish();
      start = at + 1;
    }
    this.#keep(bytes.subarray(start, decided));
    this.#undecided = bytes.subarray(decided);
    if (!chunk) yield this.#finish();
  }

  #keep(piece: Buffer): void {
    if (this.#room <= 0) return;
    this.#pieces.push(piece.subarray(0, this.#room));
    this.#room -= piece.length;
  }

  /** Takes off what the mbox added: the separator, the escapes and the closing empty line. */
  #finish(): Buffer {
    const stored = Buffer.concat(this.#pieces);
    this.#pieces = [];
    this.#room = SEPARATOR_BYTES + PREFIX_BYTES;
    const closing = /\n(\r?\n)$/.exec(stored.toString('latin1', stored.length - 3))?.[1] ?? '';
    let message = stored.subarray(stored.indexOf('\n') + 1, stored.length - closing.length);
    if (message.includes('>From ')) {
      message = Buffer.from(message.toString('latin1').replace(/\n>(>*From )/g, '\n$1'), 'latin1');
    }
    return message.subarray(0, PREFIX_BYTES);
  }
}
