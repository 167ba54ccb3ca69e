import type { Account } from '../config/account.ts';
import { readSecret } from './secret.ts';

export type Credentials = { user: string; pass: string } | { user: string; accessToken: string };

/** What to log in with. It is read afresh each time, so a running service follows a new password or sign-in. */
export async function credentialsFor(account: Account): Promise<Credentials> {
  const { user, password = '', oauth } = account;
  if (!oauth) return { user, pass: await readSecret(password, 'password', account.timeoutSeconds) };
  const { accessTokenFor } = await import('./tokens.ts');
  return { user, accessToken: oauth.unsavedToken ?? (await accessTokenFor({ ...account, oauth })) };
}
