import { type Stats, unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { tokenFolderOf } from '../auth/tokens.ts';
import { SECOND } from '../base/time.ts';
import type { Account } from '../config/account.ts';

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
