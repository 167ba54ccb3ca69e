import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';

const CONFIG_NAME = 'accounts.json';

export interface PlaceOptions {
  config?: string;
  state?: string;
}

export interface Places {
  file: string;
  state: string;
}

/** Where the config and the state are, or will be. */
export function placesOf(options: PlaceOptions): Places {
  const named = options.config || process.env.MAILSWEEP_CONFIG || (existsSync(CONFIG_NAME) && CONFIG_NAME);
  const file = absolute(named || join(envPaths('mailsweep', { suffix: '' }).config, CONFIG_NAME), '.');
  return { file, state: options.state ? absolute(options.state, '.') : join(dirname(file), 'state') };
}

export function absolute(path: string, base: string): string {
  return resolve(base, withHome(path));
}

export function withHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** An account's name as a file name: one for each name, never hidden, and never outside its folder. */
export function fileNameOf(name: string): string {
  return name.replace(/[\\/:*?"<>|%]|^\.|\.$/g, (unsafe) => `%${unsafe.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Names that a file system may take for the same count as the same. */
export function nameKey(name: string): string {
  return name.normalize('NFC').toUpperCase().toLowerCase();
}
