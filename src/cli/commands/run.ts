import type { Config } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { createLog } from '../../service/log.ts';
import { type Service, startService } from '../../service/service.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { exitSoon, toldToStop } from '../signals.ts';
import type { PageOptions } from './web.ts';

export const action: Action<PageOptions & { verbose?: boolean; web?: boolean }> = async (names, options) => {
  const stopping = toldToStop();
  const load = async (): Promise<Config> => {
    const config = await openConfig(options, true);
    return { ...config, accounts: selectAccounts(config, names) };
  };
  const config = await load();
  let service: Service | undefined;
  const site = { config: async () => service?.config() ?? config };
  // First, so that a port in use is reported before any sweep begins.
  const page = options.web ? await (await import('./web.ts')).openPage(site, options, true) : undefined;
  service = startService(config, load, createLog(options.verbose ?? false));
  await stopping;
  page?.close();
  await service.stop();
  exitSoon();
  return true;
};
