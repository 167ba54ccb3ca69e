import type { Config } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { createLog } from '../../service/log.ts';
import { type Service, startService } from '../../service/service.ts';
import type { Site } from '../../web/app.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { exitSoon, toldToStop } from '../signals.ts';
import type { PageOptions } from './web.ts';

export const action: Action<PageOptions & { verbose?: boolean; web?: boolean }> = async (names, options) => {
  const stopping = toldToStop();
  const load = async (writing = true): Promise<Config> => {
    const config = await openConfig(options, writing);
    return { ...config, accounts: selectAccounts(config, names) };
  };
  const config = await load();
  let service: Service | undefined;
  const site: Site = {
    // The service learns of a change up to a second later, and the page may have made it.
    config: () => load(false).catch(() => service?.config() ?? config),
    sweepNow: async ({ name }) => service?.sweepNow(name),
    inService: true,
  };
  // First, so that a port in use is reported before any sweep begins.
  const page = options.web ? await (await import('./web.ts')).openPage(site, options) : undefined;
  service = startService(config, load, createLog(options.verbose ?? false));
  await stopping;
  page?.close();
  await service.stop();
  exitSoon();
  return true;
};
