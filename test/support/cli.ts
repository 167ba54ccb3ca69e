import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { removeTree } from './remove-tree.ts';

/** A folder that lasts as long as the running test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'mailsweep-'));
  onTestFinished(() => removeTree(folder));
  return folder;
}

/** Starts the built CLI. `output` fills as it runs, and `ended` gives it whole with the exit status. */
export function startCli(args, { cwd = undefined, env = {}, input = '', nodeArgs = [] } = {}) {
  const child = spawn(process.execPath, [...nodeArgs, inject('cli'), ...args], {
    cwd,
    env: { ...process.env, MAILSWEEP_CONFIG: undefined, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  onTestFinished(() => {
    child.kill('SIGKILL');
  });
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  return { child, output, ended };
}

export function runCli(args, options = {}) {
  return startCli(args, options).ended;
}
