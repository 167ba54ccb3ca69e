import type { Account, Config } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { createLog } from '../../service/log.ts';
import { type Service, startService } from '../../service/service.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { exitSoon, toldToStop } from '../signals.ts';

export const action: Action<{ verbose?: boolean; web?: boolean; port: number }> = async (names, options) => {
  const stopping = toldToStop();
  const load = async (): Promise<Config> => {
    const config = await openConfig(options, true);
    return { ...config, accounts: selectAccounts(config, names) };
  };
  const config = await load();
  let service: Service | undefined;
  const accounts = async (): Promise<Account[]> => service?.accounts() ?? config.accounts;
  // First, so that a port in use is reported before any sweep begins.
  const page = options.web ? await (await import('./web.ts')).openPage(accounts, options.port) : undefined;
  service = startService(config, load, createLog(options.verbose ?? false));
  await stopping;
  page?.close();
  await service.stop();
  exitSoon();
  return true;
};
