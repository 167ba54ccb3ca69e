import type { Config } from '../config/account.ts';
import { selectAccounts } from '../config/load.ts';
import { createLog } from '../service/log.ts';
import { startService } from '../service/service.ts';
import { openConfig } from './accounts.ts';
import type { Action } from './command.ts';
import { exitSoon, toldToStop } from './signals.ts';

export const action: Action<{ verbose?: boolean }> = async (names, options) => {
  const stopping = toldToStop();
  const load = async (): Promise<Config> => {
    const config = await openConfig(options, true);
    return { ...config, accounts: selectAccounts(config, names) };
  };
  const service = startService(await load(), load, createLog(options.verbose ?? false));
  await stopping;
  await service.stop();
  exitSoon();
  return true;
};
