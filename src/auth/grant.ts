// What the owner grants by signing in. The store of tokens and the OAuth client, which is slow to load, both need it.
import { Failure } from '../base/failure.ts';
import { shellWord } from '../base/shell-word.ts';
import type { Account, OAuth } from '../config/account.ts';

export type OAuthAccount = Account & { oauth: OAuth };

export interface Tokens {
  access: string;
  refresh: string;
  renewAt: number;
}

/** Not of the kind `login`: trying again cannot lock the mailbox, and a service should soon notice the new sign-in. */
export function signInAgain(account: Account, cause: string): Failure {
  const remedy = `Run: mailsweep login ${shellWord(account.name)}`;
  return new Failure('permanent', { code: 'signed-out', cause, remedy });
}
