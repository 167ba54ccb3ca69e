import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as prompts from '@clack/prompts';
import { Failure } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { isLoopback } from '../../config/loopback.ts';
import { absolute } from '../../config/places.ts';
import { accountSchema, type Entry } from '../../config/schema.ts';
import type { Folder } from '../../imap/mailbox.ts';
import { isTaken, objectionTo, type Server, serverOf, splitServer, type Target } from './draft.ts';

// Ctrl-D would otherwise end the process in silence, as a success.
prompts.updateSettings({ aliases: { '\x04': 'cancel' } });

export function stopped(): Failure {
  return new Failure('permanent', { code: 'stopped', cause: 'stopped. Nothing was saved' });
}

export async function answer<T>(question: Promise<T>): Promise<Exclude<T, symbol>> {
  const given = await question;
  if (prompts.isCancel(given)) throw stopped();
  return given as Exclude<T, symbol>;
}

/** Asks until `objection` has none. Enter alone takes the `usual` answer. */
export async function ask(
  message: string,
  objection: (typed: string) => string | undefined,
  usual?: string,
): Promise<string> {
  const validate = (typed?: string) => {
    const text = typed?.trim() || usual;
    return text ? objection(text) : 'Type an answer, or press Ctrl-C to stop.';
  };
  const typed = await answer(prompts.text({ message, placeholder: usual, defaultValue: usual, validate }));
  return typed.trim() || (usual ?? '');
}

export async function askSecret(message: string): Promise<string> {
  const validate = (typed?: string) => (typed ? undefined : 'Type or paste it, or press Ctrl-C to stop.');
  return answer(prompts.password({ message, validate }));
}

export async function askAddress(usual?: string): Promise<string> {
  const bare = (typed: string) => (/<(.+)>$/.exec(typed)?.[1] ?? typed).toLowerCase();
  const objection = (typed: string) =>
    /^[^\s@,]+@[^\s@,]+$/.test(bare(typed)) ? undefined : 'An address looks like ann@example.org.';
  return bare(await ask('Your email address', objection, usual));
}

export async function askUser(usual?: string): Promise<Pick<Entry, 'user'>> {
  const objection = (user: string) => objectionTo({ user }) && 'That cannot be a login name.';
  return accountSchema.parse({ user: await ask('Login name', objection, usual) });
}

export function askName(target: Target): Promise<string> {
  const objection = (name: string) => (isTaken(name, target) ? 'That is taken too.' : objectionTo({ name })?.words);
  return ask('Another account goes by that name. A name for this one', objection);
}

/** Asks for what `known` lacks, with `usual` as the suggestion. */
export async function askServer(known: Entry, usual: Entry): Promise<Server> {
  const badServer = (typed: string) =>
    objectionTo(splitServer(typed)) && 'A server looks like imap.example.org or imap.example.org:993.';
  const typed = known.host ? {} : splitServer(await ask('IMAP server', badServer, usual.host));
  const { host = '', ...given } = { ...accountSchema.parse(typed), ...known };

  const badPort = (port: string) => objectionTo({ port }) && 'A port is a number: usually 993, sometimes 143.';
  const usualPort = String(serverOf(host, given.tls ? given : usual).port);
  const port = given.port ?? Number(await ask('Port', badPort, usualPort));
  if (given.tls && (given.tls !== 'none' || isLoopback(host))) return { host, port, tls: given.tls };
  if (port === 993) return { host, port, tls: 'implicit' };

  const options: prompts.Option<Server['tls']>[] = [
    { value: 'starttls', label: 'STARTTLS', hint: 'usual on port 143' },
    { value: 'implicit', label: 'TLS from the start', hint: 'usual on port 993' },
  ];
  if (isLoopback(host)) options.push({ value: 'none', label: 'None', hint: 'the server is on this machine' });
  const initialValue = String(port).endsWith('993') ? 'implicit' : 'starttls';
  return { host, port, tls: await answer(prompts.select({ message: 'Encryption', options, initialValue })) };
}

export async function askAuthority(): Promise<string> {
  const objection = (path: string) => {
    try {
      const pem = readFileSync(absolute(path, '.'), 'latin1');
      return new X509Certificate(pem) && undefined;
    } catch {
      return 'There is no certificate in PEM form at that path.';
    }
  };
  return absolute(await ask("File with the server's certificate, or its authority's", objection), '.');
}

export function askJunkFolder(listing: Folder[], initialValue?: string): Promise<string> {
  const paths = listing.filter(({ selectable, shared }) => selectable && !shared).map(({ path }) => path);
  const choices = new Set([...paths.filter((path) => path !== 'INBOX'), initialValue ?? 'Junk']);
  const options = [...choices].map((path) => ({ value: path, label: printable(path) }));
  return answer(prompts.select({ message: 'Where should spam go?', options, initialValue, maxItems: 12 }));
}

export async function askSpamFolders(paths: string[]): Promise<string[]> {
  const chosen: string[] = [];
  for (const path of paths) {
    const message = `"${printable(path)}" looks like a training folder. Learn all that you put there as spam?`;
    if (await answer(prompts.confirm({ message }))) chosen.push(path);
  }
  return chosen;
}
