import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fillPast } from '../../test/support/corpus.ts';
import { startDovecot } from '../../test/support/dovecot.ts';
import { Owner } from '../../test/support/owner.ts';
import type { User } from '../../test/support/server.ts';
import type { Mail } from './mail.ts';
import { run } from './timing.ts';

const CLI = resolve(process.env.BENCH_CLI ?? 'dist/mailsweep.js');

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
export async function openStage(mail: Mail) {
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

  async function withPast(messages = mail.past) {
    const user = await server.addUser();
    await fillPast(user, messages);
    await settle(user);
    return user;
  }

  async function usersWith(count: number, messages = mail.past): Promise<User[]> {
    const users: User[] = [];
    while (users.length < count) users.push(await withPast(messages));
    return users;
  }

  function mboxOf(messages: Iterable<{ raw: Buffer }>): string {
    const path = join(folder(), 'mbox');
    for (const { raw } of messages) {
      const text = raw
        .toString('latin1')
        .replaceAll('\r\n', '\n')
        .replace(/^>*From /gm, '>$&');
      appendFileSync(path, `From bench Thu Jan  1 00:00:00 2004\n${text}\n`, 'latin1');
    }
    return path;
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

  return { mail, server, folder, install, withPast, usersWith, mboxOf, trained, close };
}

export type Stage = Awaited<ReturnType<typeof openStage>>;
export type Installation = ReturnType<Stage['install']>;

export async function deliver(user: User, messages: Iterable<{ raw: Buffer }>): Promise<void> {
  await user.fill('INBOX', messages);
  await settle(user);
}
