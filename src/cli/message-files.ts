import { Failure } from '../base/failure.ts';
import { readMessages, STANDARD_INPUT, type StoredMessage } from '../corpus/sources.ts';
import { printError } from './terminal/output.ts';

/** The messages at the paths on a command line, and the files among them that could not be read. */
export class MessageFiles {
  readonly paths: string[];
  readonly failures: { path: string; error: string }[] = [];

  constructor(paths: string[]) {
    if (paths.length === 0 && process.stdin.isTTY) {
      throw new Failure('usage', {
        code: 'no-mail-named',
        cause: 'no mail was given',
        remedy: 'name an .eml file, an mbox file, a Maildir or a folder, or pipe mail in',
      });
    }
    this.paths = paths.length === 0 ? [STANDARD_INPUT] : [...new Set(paths)];
  }

  read(): AsyncIterable<StoredMessage> {
    return readMessages(this.paths, ({ message }, path) => this.failures.push({ path, error: message }));
  }

  /** Prints the failures, once no line of progress is in the way, and says whether all went well. */
  report(): boolean {
    for (const { error } of this.failures) printError(`mailsweep: ${error}`);
    return this.failures.length === 0;
  }
}
