import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join, resolve } from 'node:path';
import { listen, mailOwner, serverFolder } from './daemon.ts';
import { fillMaildir, writeOwnedFile } from './maildir.ts';
import { removeTree } from './remove-tree.ts';
import { HOST, layoutOf, PASSWORD, type Server } from './server.ts';

const PACKAGES = ['courier-imap', 'courier-authlib', 'libcourier-unicode4', 'libgamin0', 'libidn12', 'libltdl7'];
const CACHE = resolve('node_modules/.cache/courier');

/** Debian cannot install Courier beside Dovecot, so its packages are only unpacked. */
function unpack(folder: string) {
  const packages = () => (existsSync(CACHE) ? readdirSync(CACHE).filter((name) => name.endsWith('.deb')) : []);
  if (packages().length < PACKAGES.length) {
    mkdirSync(CACHE, { recursive: true });
    execFileSync('apt-get', ['download', ...PACKAGES], { cwd: CACHE, stdio: 'pipe' });
  }
  for (const name of packages()) execFileSync('dpkg', ['--extract', join(CACHE, name), folder]);
  const libraries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.so\.\d+$/.test(file),
  );
  return {
    LD_LIBRARY_PATH: [...new Set(libraries.map((file) => join(folder, file, '..')))].join(':'),
    IMAP_CAPABILITY: /^IMAP_CAPABILITY="(.*)"/m.exec(readFileSync(join(folder, 'etc/courier/imapd'), 'utf8'))[1],
    IMAP_KEYWORDS: '1',
    // With locks, every command first waits over a second for a file monitor that is not installed.
    IMAP_USELOCKS: '0',
  };
}

/** Stands in for Courier's login program, which needs a daemon at a fixed path, and hands the socket to its imapd. */
function greet(socket: Socket, capabilities: string, serve: (tag: string, user: string) => void) {
  socket
    .setNoDelay()
    .on('error', () => {})
    .write(`* OK [CAPABILITY ${capabilities}] Courier-IMAP ready.\r\n`);
  socket.on('data', function answer(line) {
    const [tag, name, user, password] = String(line).trim().replaceAll('"', '').split(' ');
    if (name === 'CAPABILITY') return socket.write(`* CAPABILITY ${capabilities}\r\n${tag} OK Done\r\n`);
    if (name !== 'LOGIN' || password !== PASSWORD) return socket.write(`${tag} NO Login failed.\r\n`);
    socket.off('data', answer);
    serve(tag, user);
  });
}

/** Debian's Courier: the `INBOX.` namespace, UIDPLUS, and neither MOVE nor SPECIAL-USE. */
export async function startCourier(): Promise<Server> {
  const folder = serverFolder('courier');
  const env = unpack(join(folder, 'root'));
  const { existing, ...layout } = layoutOf({ prefix: 'INBOX.' });
  const server = createServer((socket) =>
    greet(socket, env.IMAP_CAPABILITY, (tag, user) => {
      const imapd = spawn(join(folder, 'root/usr/bin/imapd'), ['.'], {
        cwd: join(folder, 'home', user),
        env: { ...env, IMAPLOGINTAG: tag, AUTHENTICATED: user, TCPREMOTEIP: HOST, TCPREMOTEPORT: '0' },
        uid: mailOwner.uid,
        gid: mailOwner.gid,
        stdio: ['pipe', 'pipe', 'ignore'],
      });
      socket.pipe(imapd.stdin.on('error', () => {}));
      imapd.stdout.pipe(socket);
      socket.on('close', () => imapd.kill());
    }),
  );
  const port = await listen(server);
  let users = 0;
  let uidValidity = 2_000_000_000;

  return {
    async addUser() {
      const user = `ann${++users}@example.org`;
      const home = join(folder, 'home', user);
      const maildirOf = (path: string) => join(home, path.slice('INBOX'.length));
      const resetUidValidity = (path: string) =>
        writeOwnedFile(join(maildirOf(path), 'courierimapuiddb'), `1 ${++uidValidity} 1\n`);
      for (const path of ['INBOX', ...existing.map(({ path }) => path)]) {
        fillMaildir(maildirOf(path), []);
        // As in a mailbox that is in use: until a folder is first selected, its UIDVALIDITY is the time of day.
        resetUidValidity(path);
      }
      writeOwnedFile(join(home, 'courierimapsubscribed'), existing.map(({ path }) => `${path}\n`).join(''));
      return {
        ...layout,
        host: HOST,
        port,
        user,
        password: PASSWORD,
        unannounced: [],
        fill: (path, messages) => fillMaildir(maildirOf(path), messages),
        resetUidValidity,
        remove: () => removeTree(home),
      };
    },
    async stop() {
      await once(server.close(), 'close');
      await removeTree(folder);
    },
  };
}
