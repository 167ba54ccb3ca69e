import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeCertificate } from './certificates.ts';
import { findProgram, freePort, serverFolder, startDaemon } from './daemon.ts';
import { type DovecotOptions, dovecotConfig } from './dovecot-config.ts';
import { fillMaildir, makeOwnedFolder, writeOwnedFile } from './maildir.ts';
import { removeTree } from './remove-tree.ts';
import { HOST, hiddenCapabilities, layoutOf, PASSWORD, type Stored } from './server.ts';

const program = findProgram('dovecot');
export const hasDovecot = program !== undefined;

// Above any UIDVALIDITY that Dovecot, which uses the clock, hands out by itself.
let lastUidValidity = 4_000_000_000;

function createUser(home: string, options: DovecotOptions) {
  const { existing, ...layout } = layoutOf(options);
  const root = join(home, 'Maildir');
  const maildirOf = (folder: string) =>
    folder === 'INBOX' ? root : join(root, `.${folder.slice(layout.prefix.length).replaceAll(layout.separator, '.')}`);

  for (const folder of ['INBOX', ...existing.map(({ path }) => path)]) fillMaildir(maildirOf(folder), []);
  const subscriptions = existing.map(({ name }) => `${name.replaceAll(layout.separator, '.')}\n`);
  writeOwnedFile(join(root, 'subscriptions'), subscriptions.join(''));

  return {
    ...layout,
    unannounced: hiddenCapabilities(options),
    maildirOf,
    fill: (folder: string, messages: Iterable<Stored>) => fillMaildir(maildirOf(folder), messages),
    resetUidValidity(folder: string) {
      for (const maildir of [root, maildirOf(folder)]) {
        const stale = maildir === maildirOf(folder) ? /^dovecot\.(list\.)?index/ : /^dovecot\.list\.index/;
        for (const name of readdirSync(maildir)) if (stale.test(name)) rmSync(join(maildir, name));
      }
      writeOwnedFile(join(maildirOf(folder), 'dovecot-uidlist'), `3 V${++lastUidValidity} N1\n`);
    },
    /** Limits the number of messages, from the next login on; 0 lifts the limit. Needs the `quota` option. */
    setQuota(messages: number) {
      const files = readdirSync(root, { recursive: true, encoding: 'utf8' });
      const count = files.filter((file) => /(^|\/)(cur|new)\//.test(file)).length;
      writeOwnedFile(join(root, 'maildirsize'), `${messages}C\n0 ${count}\n`);
    },
    remove: () => removeTree(home),
  };
}

async function launch(folder: string, certificate, options: DovecotOptions, attemptsLeft = 3) {
  const port = await freePort();
  const tlsPort = certificate ? await freePort() : 0;
  const file = join(folder, 'dovecot.conf');
  writeFileSync(file, dovecotConfig({ folder, port, tlsPort, certificate }, options));
  try {
    return { port, tlsPort, stop: await startDaemon(program, ['-F', '-c', file], port) };
  } catch (error) {
    // Another process can take a port between its choice and its use.
    if (attemptsLeft > 0 && /already in use/.test(error.message)) {
      return launch(folder, certificate, options, attemptsLeft - 1);
    }
    await removeTree(folder);
    throw error;
  }
}

/** Starts a private Dovecot on loopback. */
export async function startDovecot(options: DovecotOptions = {}) {
  if (!hasDovecot) throw new Error('Dovecot is not installed (on Debian: apt-get install dovecot-imapd)');
  const folder = serverFolder('dovecot');
  makeOwnedFolder(join(folder, 'home'));
  const certificate = options.certificate && makeCertificate(folder, options.certificate);
  const { port, tlsPort, stop } = await launch(folder, certificate, options);
  const address = { host: HOST, port, tlsPort, ca: certificate?.ca };
  let users = 0;

  return {
    ...address,
    log: () => (existsSync(join(folder, 'log')) ? readFileSync(join(folder, 'log'), 'utf8') : ''),
    async addUser(user = `ann${++users}@example.org`) {
      const password = options.password ?? PASSWORD;
      return { ...address, user, password, ...createUser(join(folder, 'home', user), options) };
    },
    async stop() {
      await stop();
      await removeTree(folder);
    },
  };
}
