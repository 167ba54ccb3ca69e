import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY, MINUTE } from '../../src/base/time.ts';
import type { Account } from '../../src/config/account.ts';
import { identityOf } from '../../src/mail/identity.ts';
import { Owner } from './owner.ts';
import { Post } from './post.ts';
import { startProxy } from './proxy.ts';
import type { Rule } from './proxy-link.ts';
import { removeTree } from './remove-tree.ts';
import type { Server } from './server.ts';

export interface MailboxOptions {
  /** Read good mail in the inbox and spam in Junk, a month old. The default is enough for the filter to judge by. */
  past?: { ham: number; spam: number } | false;
  /** Keys of accounts.json. */
  settings?: Partial<Account>;
  /** Standing rules of the proxy. */
  quirks?: Rule[];
  seed?: number;
}

export const daysAgo = (days: number) => new Date(Date.now() - days * DAY);

export function lessonText({ label, strong, grade }) {
  if (grade === 'inferred') return `inferred ${label}`;
  return `${strong ? 'strong' : 'weak'} ${label}`;
}

const DEFAULTS = {
  schedule: '*/5 * * * *',
  mode: 'move',
  sweepFolders: [],
  spamFolders: [],
  sharesWith: [],
  rescueJunk: false,
  ignoreFolders: [],
  allow: [],
  block: [],
  classifier: 'fusion',
  caution: 'normal',
  timeoutSeconds: 20,
};

/** Writes one accounts.json for these mailboxes into the first one's folder, and gives its path. */
export function writeConfig(...boxes: { folder: string; settings: object }[]) {
  const file = join(boxes[0].folder, 'accounts.json');
  writeFileSync(file, JSON.stringify({ accounts: boxes.map(({ settings }) => settings) }, null, 2), { mode: 0o600 });
  return file;
}

/** A new user of `server`, with an owner who connects directly and an account that connects through a proxy. */
export async function openMailbox<S extends Server>(server: S, options: MailboxOptions = {}) {
  const { past: sizes = { ham: 60, spam: 40 }, quirks, seed } = options;
  const user = (await server.addUser()) as Awaited<ReturnType<S['addUser']>>;
  const proxy = await startProxy(user, quirks);
  const owner = new Owner(user);
  const post = new Post(seed);
  const folder = mkdtempSync(join(tmpdir(), 'mailsweep-'));

  const start = daysAgo(30).getTime();
  const series = (kind: 'ham' | 'spam', flags: string[]) =>
    Array.from({ length: sizes ? sizes[kind] : 0 }, (_, n) =>
      post[kind]({ flags, date: new Date(start + n * MINUTE) }),
    );
  const past = { ham: series('ham', ['\\Seen']), spam: series('spam', []) };
  await user.fill('INBOX', past.ham);
  if (past.spam.length > 0) await user.fill(user.folders.junk, past.spam);

  const login = { host: proxy.host, port: proxy.port, tls: 'none', user: user.user, password: user.password };
  const box = {
    ...user.folders,
    user,
    owner,
    proxy,
    post,
    past,
    /** Holds accounts.json and state/. */
    folder,
    /** The account as accounts.json has it. Change it freely between sweeps. */
    settings: { name: 'test', ...login, ...options.settings } as Partial<Account>,
    get account() {
      return { ...DEFAULTS, stateDir: join(folder, 'state', box.settings.name), ...box.settings } as Account;
    },
    /** Writes accounts.json and gives its path, for `--config`. */
    config: () => writeConfig(box),

    /** One sweep in this process. */
    async sweep(sweepOptions = {}) {
      const { sweepAccount } = await import('../../src/sweep/account.ts');
      return sweepAccount(box.account, sweepOptions);
    },

    /** The stored lessons, oldest first. */
    lessons(): { id: string; label: 'ham' | 'spam'; strong: boolean; grade: string }[] {
      const file = join(box.account.stateDir, 'lessons.json');
      const { lessons = [] } = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
      return lessons.map(({ id, label, strong, grade }) => ({ id, label, strong, grade }));
    },
    /** Such as `strong spam`, `weak ham`, `inferred spam` or `none`; two lessons for one message would both show. */
    lessonOf({ raw }: { raw: Buffer }) {
      const identity = identityOf(raw);
      const lessons = box.lessons().filter(({ id }) => id === identity);
      return lessons.map(lessonText).join(', ') || 'none';
    },

    loseState: () => rmSync(join(folder, 'state'), { recursive: true, force: true }),
    async resetUidValidity(...folders: string[]) {
      await owner.logOut();
      for (const path of folders) await user.resetUidValidity(path);
    },
    async close() {
      await proxy.stop();
      await owner.logOut();
      await user.remove();
      await removeTree(folder);
    },
  };
  return box;
}
