import type { Account, Config } from '../config/account.ts';
import { loadConfig, selectAccounts } from '../config/load.ts';
import { followRenames } from '../ledger/renames.ts';
import type { GlobalOptions } from './command.ts';

/** The config, with each renamed account given the state that it had. Only `writing` moves that state's folder. */
export async function openConfig(options: GlobalOptions, writing = false): Promise<Config> {
  const config = await loadConfig(options);
  return { ...config, accounts: await followRenames(config.accounts, writing) };
}

/** The one account that `--account` names, or else all. */
export async function accountsFor(options: GlobalOptions & { account?: string }, writing = false): Promise<Account[]> {
  return selectAccounts(await openConfig(options, writing), options.account === undefined ? [] : [options.account]);
}
