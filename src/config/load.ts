import { existsSync } from 'node:fs';
import { advice, Failure } from '../base/failure.ts';
import type { Account, Config } from './account.ts';
import { parseConfig } from './parse.ts';
import { nameKey, type PlaceOptions, placesOf } from './places.ts';
import { readText } from './text-file.ts';

const MAX_BYTES = 4 * 1024 * 1024;
const ADD = { command: 'mailsweep add' };

export async function loadConfig(options: PlaceOptions): Promise<Config> {
  const places = placesOf(options);
  if (!existsSync(places.file)) {
    const remedy = advice`run ${ADD}, or name one with --config`;
    throw new Failure('usage', { code: 'no-config', cause: `there is no config at ${places.file}`, remedy });
  }
  const config = await parseConfig(readConfigText(places.file), places);
  if (config.accounts.length > 0) return config;
  throw new Failure('usage', {
    code: 'no-accounts',
    cause: `${places.file} lists no accounts`,
    remedy: advice`run ${ADD}`,
  });
}

export function readConfigText(file: string): string {
  return readText(file, { what: 'config', mostBytes: MAX_BYTES, kind: 'usage' });
}

/** The accounts with these names, each once. No names means all. */
export function selectAccounts(config: Config, names: string[]): Account[] {
  return names.length === 0 ? config.accounts : [...new Set(names.map((name) => oneAccount(config, name)))];
}

/** The account with this name. The name may be left out where there is only one. */
export function oneAccount(config: Config, name?: string): Account {
  const { accounts } = config;
  const [found, another] = name === undefined ? accounts : accounts.filter((it) => nameKey(it.name) === nameKey(name));
  if (found && !another) return found;
  const known = accounts.map((account) => account.name).join(', ');
  const trouble = name === undefined ? 'say which account' : `there is no account "${name}"`;
  throw new Failure('usage', { code: 'no-such-account', cause: `${trouble}: ${config.file} has ${known}` });
}
