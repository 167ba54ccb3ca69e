import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, statfsSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOST } from './server.ts';

const NOBODY = 65534;
const START_LIMIT_MS = 20_000;

export const isRoot = process.getuid?.() === 0;
/** Mail servers refuse to handle mail as root. */
export const mailOwner = isRoot ? { uid: NOBODY, gid: NOBODY } : userInfo();

export function findProgram(name: string) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/usr/local/sbin'];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** Thousands of small files are made and removed many times faster in memory, where there is room. */
function scratchRoot() {
  const memory = existsSync('/dev/shm') && statfsSync('/dev/shm');
  return memory && memory.bavail * memory.bsize > 2 ** 31 ? '/dev/shm' : tmpdir();
}

/** A temporary folder that a server can still reach after dropping its privileges. */
export function serverFolder(name: string) {
  const folder = mkdtempSync(join(scratchRoot(), `mailsweep-${name}-`));
  chmodSync(folder, 0o755);
  return folder;
}

/** Listens on a free loopback port, and gives its number. */
export async function listen(server: Server, port = 0) {
  await once(server.listen(port, HOST), 'listening');
  return (server.address() as AddressInfo).port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

async function greets(port: number) {
  const socket = connect(port, HOST);
  try {
    const [greeting] = await once(socket, 'data', { signal: AbortSignal.timeout(2000) });
    return String(greeting).startsWith('* OK');
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** Runs an IMAP server in the foreground until it greets on `port`, and gives the function that ends it. */
export async function startDaemon(program: string, args: string[], port: number, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'], ...options });
  let complaints = '';
  child.stderr.on('data', (text) => {
    complaints += text;
  });
  const kill = () => child.kill('SIGTERM');
  process.once('exit', kill);
  const ended = once(child, 'exit').finally(() => process.off('exit', kill));
  const stop = async () => {
    kill();
    await ended;
    child.stderr.destroy();
  };

  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await greets(port))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start: ${complaints}`);
    }
    await sleep(10);
  }
  return stop;
}
