import { existsSync, readdirSync } from 'node:fs';
import { rename, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Account } from '../config/account.ts';
import { openJson } from '../store/json-file.ts';
import { openStateDir } from '../store/state-dir.ts';
import { describes, LEDGER, type LedgerData } from './format.ts';

/** State folders that no account in the config is named after. */
async function orphansBeside(accounts: Account[], root: string): Promise<Map<string, LedgerData>> {
  const taken = new Set(accounts.map(({ stateDir }) => stateDir));
  const orphans = new Map<string, LedgerData>();
  for (const name of readdirSync(root)) {
    const folder = join(root, name);
    const ledger = taken.has(folder) ? undefined : await openJson(openStateDir(folder), LEDGER).catch(() => undefined);
    if (ledger?.found) orphans.set(folder, ledger.data);
  }
  return orphans;
}

/** Waits for any sweep under the old name to end, or its later writes would go to a folder of their own. */
async function moveState(old: string, stateDir: string): Promise<void> {
  const { lockOf, withLock } = await import('../store/lock.ts');
  await withLock(old, async () => {
    if (existsSync(stateDir)) return;
    await rename(old, stateDir);
    await rmdir(lockOf(stateDir));
  });
  // If another process moved it first, taking the lock has made an empty folder.
  await rmdir(old);
}

/** Gives an account without state the state that the same mailbox has under a name no longer in use. */
export async function followRenames(accounts: Account[], moveFolders: boolean): Promise<Account[]> {
  const stateless = new Set(accounts.filter(({ stateDir }) => !existsSync(stateDir)));
  const [first] = stateless;
  // Trouble with the state folder is reported by whoever needs it.
  const orphans = first && (await orphansBeside(accounts, dirname(first.stateDir)).catch(() => undefined));
  if (!orphans) return accounts;
  const follow = async (account: Account): Promise<Account> => {
    const [old] = (stateless.has(account) && [...orphans].find(([, ledger]) => describes(ledger, account))) || [];
    if (old === undefined) return account;
    orphans.delete(old);
    // State that cannot be moved is used where it is.
    if (moveFolders) await moveState(old, account.stateDir).catch(() => {});
    return existsSync(account.stateDir) ? account : { ...account, stateDir: old };
  };
  return Promise.all(accounts.map(follow));
}
