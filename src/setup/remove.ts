import { existsSync, readdirSync } from 'node:fs';
import { rm, rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import { tokenFolderOf } from '../auth/tokens.ts';
import { Failure } from '../base/failure.ts';
import type { Account } from '../config/account.ts';
import { withoutMember } from '../config/edit.ts';
import { absolute, fileNameOf, nameKey, type Places } from '../config/places.ts';
import { followRenames } from '../ledger/renames.ts';
import { WISHES } from '../ledger/wishes.ts';
import { changeConfig } from '../store/config-file.ts';
import { withLock } from '../store/lock.ts';
import { diskFailure } from '../store/state-dir.ts';
import { openTarget } from './add/draft.ts';
import { isStoredFor, secretFilesOf } from './secret-files.ts';

/** An account's folder is known by these. They are deleted even when damaged. */
const MAIN_FILE = /^(ledger|lessons|model|history|cursors|senders)\.json\b/;

/** All that is stored of one account, and that no other needs. */
export interface Removal {
  name: string;
  /** Otherwise only its state is left. */
  inConfig: boolean;
  /** Of its state and its token. */
  folders: string[];
  secrets: string[];
  /** Files with its secrets that the person made, or that others use. */
  kept: string[];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function tokenFoldersOf({ oauth, ...account }: Account): string[] {
  return oauth ? [tokenFolderOf({ ...account, oauth })] : [];
}

/** Finds the account of that name, or else state of that name that no account owns. */
export async function planRemoval(name: string, places: Places): Promise<Removal> {
  const { defaults, accounts: listed } = await openTarget(places);
  const accounts = await followRenames(listed, false);
  const account = accounts.find((it) => nameKey(it.name) === nameKey(name));
  const others = accounts.filter((it) => it !== account);
  const needed = new Set(others.flatMap((it) => [it.stateDir, ...tokenFoldersOf(it), ...secretFilesOf(it)]));
  for (const file of secretFilesOf(defaults)) needed.add(absolute(file, dirname(places.file)));
  const orphans = namesIn(places.state)
    .filter((folder) => !folder.startsWith('.'))
    .map((folder) => join(places.state, folder))
    .filter((folder) => !needed.has(folder) && namesIn(folder).some((file) => MAIN_FILE.test(file)));
  const keys = [name, fileNameOf(name)].map(nameKey);
  const stateDir = account?.stateDir ?? orphans.find((folder) => keys.includes(nameKey(basename(folder))));
  if (!stateDir) {
    const known = [...accounts.map((it) => it.name), ...orphans.map((folder) => `${basename(folder)} (state only)`)];
    const cause = `there is no account "${name}": ${places.file} has ${known.join(', ') || 'none'}`;
    throw new Failure('usage', { code: 'no-such-account', cause });
  }

  const secretsFolder = join(dirname(places.file), 'secrets');
  const files = account ? secretFilesOf(account) : namesIn(secretsFolder).map((file) => join(secretsFolder, file));
  const names = [basename(stateDir), ...(account ? [account.name, account.user].map(fileNameOf) : [])];
  const secrets = files.filter((file) => isStoredFor(names, file, places.file) && !needed.has(file));
  return {
    name: account?.name ?? basename(stateDir),
    inConfig: account !== undefined,
    folders: [stateDir, ...(account ? tokenFoldersOf(account) : [])].filter((it) => !needed.has(it) && existsSync(it)),
    secrets: secrets.filter((file) => existsSync(file)),
    kept: account ? files.filter((file) => !secrets.includes(file)) : [],
  };
}

/** The config changes first, so that no sweep starts again. If this is cut short, the state's name finishes the job. */
export async function remove({ name, inConfig, folders, secrets }: Removal, places: Places): Promise<void> {
  if (inConfig) {
    await changeConfig(places, (source, { accounts }) => {
      const index = accounts.findIndex((account) => account.name === name);
      const node = source.tree && findNodeAtLocation(source.tree, ['accounts', index]);
      return node ? withoutMember(source, node) : source.text;
    });
  }
  for (const file of secrets) {
    await rm(file, { force: true }).catch((error: unknown) => {
      throw diskFailure('write', file, error);
    });
  }
  for (const folder of folders.toReversed()) await removeState(folder);
}

async function removeState(folder: string): Promise<void> {
  // The lock waits for a sweep that is under way.
  await withLock(folder, async (dir) => {
    const wishes = dirname(dir.pathOf(WISHES.name));
    if (existsSync(wishes)) await removeState(wishes);
    // The state folder may be one that holds other things too. Every file of ours starts with its version.
    for (const file of namesIn(folder).filter((name) => /\.json\b/.test(name))) {
      if (MAIN_FILE.test(file) || (await dir.read(file))?.startsWith('{"version":')) await dir.remove(file);
    }
  });
  await rmdir(folder).catch(() => {});
}
