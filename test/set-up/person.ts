import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { parse } from 'jsonc-parser';
import { expect, inject, onTestFinished } from 'vitest';
import { runCli, scratchFolder } from '../support/cli.ts';
import { startDns } from './dns.ts';

export const KEYS = { enter: '\r', up: '\x1b[A', down: '\x1b[B', clear: '\x15', interrupt: '\x03', end: '\x04' };

/** Someone with a folder for their config, on a machine that cannot reach any other. */
export async function newPerson({ folder = scratchFolder(), exchangers = {} } = {}) {
  const config = join(folder, 'accounts.json');
  const nodeArgs = ['--import', new URL('surroundings.js', import.meta.url).href];
  const env = { TEST_DNS: await startDns(exchangers), MAILSWEEP_CONFIG: config };

  /** Runs the CLI with its input left open. */
  function converse(args, more = {}) {
    const options = { cwd: folder, env: { ...process.env, ...env, ...more } };
    const child = spawn(process.execPath, [...nodeArgs, inject('cli'), ...args], options);
    onTestFinished(() => void child.kill('SIGKILL'));
    let [shown, read] = ['', 0];
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        shown += stripVTControlCharacters(text);
      });
    }
    const unread = () => shown.slice(read);
    const ended = once(child, 'close').then(([status]) => ({ status, shown }));
    /** Waits for new text, and gives the match. */
    async function see(wanted) {
      await expect.poll(unread, { timeout: 30_000, interval: 20 }).toMatch(wanted);
      return typeof wanted === 'string' ? undefined : wanted.exec(unread());
    }
    async function reply(wanted, typed = '') {
      await see(wanted);
      read = shown.length;
      child.stdin.write(typed + KEYS.enter);
    }
    return { see, reply, ended, press: (key) => child.stdin.write(key) };
  }

  return {
    folder,
    config,
    saved: () => (existsSync(config) ? parse(readFileSync(config, 'utf8')).accounts : undefined),
    run: (args, options = {}) => runCli(args, { nodeArgs, cwd: folder, ...options, env: { ...env, ...options.env } }),
    converse,
    atTerminal: (args) => converse(args, { TEST_TERMINAL: '1' }),
  };
}
