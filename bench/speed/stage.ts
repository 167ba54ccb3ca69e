import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type CorpusMessage, fillPast, spamAssassinCorpus } from '../../test/support/corpus.ts';
import { startDovecot } from '../../test/support/dovecot.ts';
import { Owner } from '../../test/support/owner.ts';
import type { User } from '../../test/support/server.ts';
import { run } from './timing.ts';

const CLI = resolve(process.env.BENCH_CLI ?? 'dist/mailsweep.js');
const PAST = 3000;

export const corpus = spamAssassinCorpus();
export const past = corpus.slice(0, PAST);
export const future = corpus.slice(PAST);

let serial = 0;

/** The same mail delivered once more, which makes it another message. */
export function redelivered({ raw }: Pick<CorpusMessage, 'raw'>): Buffer {
  return Buffer.concat([Buffer.from(`Received: by mx.example.org id ${++serial}\r\n`), raw]);
}

/** Goes round `messages` until there are `count`. */
export function* repeated(messages: CorpusMessage[], count: number): Generator<Pick<CorpusMessage, 'label' | 'raw'>> {
  for (let index = 0; index < count; index++) {
    const message = messages[index % messages.length];
    yield { label: message.label, raw: redelivered(message) };
  }
}

/** Has the server index what was written to its disk, as a real delivery would have. */
export async function settle(user: User): Promise<void> {
  const owner = new Owner(user);
  const client = await owner.client();
  for (const { path } of await owner.folders()) {
    const { exists } = await client.mailboxOpen(path);
    if (exists > 0) await client.search({ since: new Date(0) }, { returnOptions: ['COUNT'] });
  }
  await owner.logOut();
}

/** A private Dovecot and a scratch folder. */
export async function openStage() {
  const server = await startDovecot();
  const root = mkdtempSync(join(tmpdir(), 'mailsweep-bench-'));
  const folder = (): string => mkdtempSync(join(root, 'case-'));

  /** A config for these users, and the command lines that use it. */
  function install(users: User[], settings = {}) {
    const home = folder();
    const config = join(home, 'accounts.json');
    const accounts = users.map(({ host, port, user, password }, index) => {
      return { name: `a${index}`, host, port, tls: 'none', user, password, ...settings };
    });
    writeFileSync(config, JSON.stringify({ accounts }), { mode: 0o600 });
    const command = (...args: string[]): string[] => [process.execPath, CLI, '--config', config, ...args];
    return { home, state: join(home, 'state', 'a0'), command, cli: (...args: string[]) => run(command(...args)) };
  }

  async function withPast(messages = past) {
    const user = await server.addUser();
    await fillPast(user, messages);
    await settle(user);
    return user;
  }

  /** A mailbox that has been swept once, and so has a trained model. */
  async function trained() {
    const user = await withPast();
    const account = install([user]);
    await account.cli('sweep', '--quiet');
    return { user, ...account };
  }

  async function close(): Promise<void> {
    await server.stop();
    rmSync(root, { recursive: true, force: true });
  }

  return { server, folder, install, withPast, trained, close };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;

export async function deliver(user: User, messages: Iterable<{ raw: Buffer }>): Promise<void> {
  await user.fill(
    'INBOX',
    Array.from(messages, ({ raw }) => ({ raw })),
  );
  await settle(user);
}
