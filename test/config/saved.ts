import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { scratchFolder } from '../support/cli.ts';

export const ANN = { name: 'ann', host: 'localhost', user: 'ann', password: 'hunter2' };

/** Loads text, bytes or an object as accounts.json in `folder`. */
export function load(content, folder = scratchFolder()) {
  const config = join(folder, 'accounts.json');
  writeFileSync(config, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return loadConfig({ config });
}

export async function loadAccount(entry, folder = undefined) {
  return (await load({ accounts: [entry] }, folder)).accounts[0];
}

/** The message with which a config is refused. */
export async function refusalOf(content) {
  const error = await load(content).catch((thrown) => thrown);
  expect(error.kind).toBe('usage');
  return error.message;
}
