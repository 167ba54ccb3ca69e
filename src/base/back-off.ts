import { type Stats, unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { tokenFolderOf } from '../auth/tokens.ts';
import type { Account } from '../config/account.ts';
import type { FailureKind } from './failure.ts';
import { HOUR, MINUTE, SECOND } from './time.ts';

/** The first wait, which doubles with each failure, and the longest. */
const WAITS: Record<FailureKind, [first: number, longest: number]> = {
  temporary: [SECOND, 5 * MINUTE],
  permanent: [MINUTE, 15 * MINUTE],
  usage: [MINUTE, 15 * MINUTE],
  // Providers lock an account after a handful of refused passwords in a few minutes.
  login: [15 * MINUTE, 4 * HOUR],
};

/**
 * Never less than the server `asked` for. Some of the wait is random, so that accounts that failed together do not all
 * come back together.
 */
export function backOff(kind: FailureKind, failuresInARow: number, asked = 0): number {
  const [first, longest] = WAITS[kind];
  const wait = Math.max(Math.min(first * 2 ** (failuresInARow - 1), longest), asked);
  return Math.round(wait * (1 + Math.random() / 4));
}

function secretFileOf(account: Account): string | undefined {
  const { password, oauth } = account;
  if (oauth) return join(tokenFolderOf({ ...account, oauth }), 'tokens.json');
  return typeof password === 'object' && 'file' in password ? password.file : undefined;
}

/** Calls `onChange` when the account's password file or saved sign-in changes. Gives a function that stops watching. */
export function watchSecret(account: Account, onChange: () => void): () => void {
  const file = secretFileOf(account);
  if (file === undefined) return () => {};
  const listener = (now: Stats, before: Stats): void => {
    // A file that does not exist is reported once at the start.
    if (now.mtimeMs !== before.mtimeMs) onChange();
  };
  watchFile(file, { interval: SECOND }, listener);
  return () => unwatchFile(file, listener);
}
