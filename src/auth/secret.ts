import { codeOf, Failure, type FailureKind } from '../base/failure.ts';
import { keepSecret } from '../base/secrets.ts';
import { SECOND } from '../base/time.ts';
import type { Password } from '../config/account.ts';
import { readText } from '../config/text-file.ts';

const MAX_BYTES = 64 * 1024;

/** Fetches a secret from where the config says it is. `what` names it in messages. */
export async function readSecret(source: Password, what: string, timeoutSeconds: number): Promise<string> {
  const { secret, place } = await look(source, what, timeoutSeconds);
  if (!secret) throw new Failure('permanent', { code: 'no-secret', cause: `${place} gives no ${what}` });
  keepSecret(secret);
  return secret;
}

async function look(source: Password, what: string, seconds: number): Promise<{ secret: string; place: string }> {
  if (typeof source === 'string') return { secret: source, place: 'the config' };
  if ('env' in source) {
    const secret = process.env[source.env];
    if (secret !== undefined) return { secret: firstLine(secret), place: `the environment variable ${source.env}` };
    const remedy = `export it with the ${what}, or use { "file": … }, which also works from cron and services`;
    throw new Failure('permanent', {
      code: 'no-secret',
      cause: `the environment variable ${source.env} is not set`,
      remedy,
    });
  }
  if ('file' in source) {
    return { secret: firstLine(readSecretFile(source.file, what)), place: `the first line of ${source.file}` };
  }
  // The arguments and the error output may hold secrets, so messages name only the program.
  const place = `the ${what} command "${source.command[0]?.replace(/\s.*/s, ' …')}"`;
  return { secret: firstLine(await outputOf(source, place, seconds)), place };
}

export function readSecretFile(file: string, what: string): string {
  return readText(file, { what: `${what} file`, mostBytes: MAX_BYTES, kind: 'permanent' });
}

/** The first line of standard input. */
export async function pipedPassword(): Promise<string> {
  const { text } = await import('node:stream/consumers');
  const password = firstLine(await text(process.stdin));
  if (password) return password;
  throw new Failure('usage', { code: 'no-secret', cause: 'there is no password on the first line of standard input' });
}

/** Password stores print notes after the first line, and editors end it with a line break. */
function firstLine(text: string): string {
  return text.split(/[\r\n]/, 1)[0] ?? '';
}

async function outputOf(source: { command: string[]; cwd?: string }, place: string, seconds: number): Promise<string> {
  const { execFile } = await import('node:child_process');
  const [program = '', ...args] = source.command;
  const options = { cwd: source.cwd, timeout: seconds * SECOND, killSignal: 'SIGKILL', maxBuffer: MAX_BYTES } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, output) => {
      if (!error) return resolve(output);
      const fail = (kind: FailureKind, what: string, remedy?: string): void =>
        reject(new Failure(kind, { code: 'no-secret', cause: `${place} ${what}`, remedy }));
      const code = codeOf(error);
      if (code === 'ENOENT')
        fail('permanent', 'was not found', 'give its full path, and each argument as its own item');
      else if (code === 'EACCES') fail('permanent', 'cannot be run', 'make it executable');
      else if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') fail('permanent', 'printed far more than a secret');
      else if (error.killed) fail('temporary', `did not end within ${seconds} s`, 'is it waiting to be unlocked?');
      else fail('temporary', `failed (${error.signal ?? `status ${error.code}`})`, 'run it yourself to see why');
    });
    child.stdin?.end();
    // An agent that the command leaves running, such as ssh's, may hold this open for hours.
    child.on('exit', () => child.stderr?.destroy());
  });
}
