import { hash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { keepSecret } from '../base/secrets.ts';
import { type Format, openJson } from '../store/json-file.ts';
import { openStateDir, type StateDir } from '../store/state-dir.ts';
import { type OAuthAccount, signInAgain, type Tokens } from './grant.ts';

const TOKENS: Format<{ tokens?: Tokens }> = {
  name: 'tokens.json',
  version: 1,
  schema: z.object({ tokens: z.optional(z.object({ access: z.string(), refresh: z.string(), renewAt: z.number() })) }),
  empty: () => ({}),
  failIfCorrupt: false,
};

/** The saved access token, refreshed first if it is near its end. */
export async function accessTokenFor(account: OAuthAccount): Promise<string> {
  const saved = await read(openStateDir(tokenFolderOf(account)), account);
  if (Date.now() < saved.renewAt) return saved.access;
  const { refresh } = await import('./oauth-client.ts');
  // A refresh token may work only once, so whoever waited for the lock looks again.
  return locked(account, async (dir) => {
    const latest = await read(dir, account);
    if (Date.now() < latest.renewAt) return latest.access;
    const tokens = await refresh(account, latest.refresh);
    await write(dir, tokens);
    return tokens.access;
  });
}

export function saveTokens(account: OAuthAccount, tokens: Tokens): Promise<void> {
  return locked(account, (dir) => write(dir, tokens));
}

/** The account as it will be once `tokens` are saved. */
export function withTokens(account: OAuthAccount, tokens: Tokens): OAuthAccount {
  return { ...account, oauth: { ...account.oauth, unsavedToken: tokens.access } };
}

async function locked<T>(account: OAuthAccount, work: (dir: StateDir) => Promise<T>): Promise<T> {
  const { withLock } = await import('../store/lock.ts');
  return withLock(tokenFolderOf(account), work);
}

/** Tokens belong to the servers that they were granted for: they follow a renamed account, but not a redirected one. */
export function tokenFolderOf({ user, host, oauth }: OAuthAccount): string {
  const grantee = JSON.stringify([user, host, oauth.clientId, oauth.tokenEndpoint]);
  return join(oauth.tokenDir, hash('sha256', grantee).slice(0, 32));
}

async function read(dir: StateDir, account: OAuthAccount): Promise<Tokens> {
  const { tokens } = (await openJson(dir, TOKENS)).data;
  if (!tokens) throw signInAgain(account, `${account.user} is not signed in`);
  keepSecret(tokens.access);
  keepSecret(tokens.refresh);
  return tokens;
}

async function write(dir: StateDir, tokens: Tokens): Promise<void> {
  const file = await openJson(dir, TOKENS);
  file.data.tokens = tokens;
  await file.save();
}
