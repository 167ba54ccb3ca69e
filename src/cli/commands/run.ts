import { codeOf } from '../../base/failure.ts';
import type { Config } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { nameKey } from '../../config/places.ts';
import { createLog } from '../../service/log.ts';
import { type Service, startService } from '../../service/service.ts';
import type { Site } from '../../web/app.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { tuneForLongRun } from '../long-run.ts';
import { exitSoon, toldToStop } from '../signals.ts';
import type { PageOptions } from './web.ts';

export const action: Action<PageOptions & { verbose?: boolean; web?: boolean }> = async (names, options) => {
  const stopping = toldToStop();
  const whole = await openConfig(options, true);
  const config = { ...whole, accounts: selectAccounts(whole, names) };
  const wanted = new Set(names.map(nameKey));
  // An account that has been removed is no mistake in the config, even if it was named or was the last.
  const reload = async (writing = true): Promise<Config> => {
    const next = await openConfig(options, writing).catch((error: unknown): Config => {
      if (codeOf(error) !== 'no-accounts') throw error;
      return { ...config, accounts: [] };
    });
    return { ...next, accounts: next.accounts.filter(({ name }) => wanted.size === 0 || wanted.has(nameKey(name))) };
  };
  let service: Service | undefined;
  const site: Site = {
    // The service learns of a change up to a second later, and the page may have made it.
    config: () => reload(false).catch(() => service?.config() ?? config),
    sweepNow: async ({ name }) => service?.sweepNow(name),
    inService: true,
  };
  // First, so that a port in use is reported before any sweep begins.
  const page = options.web ? await (await import('./web.ts')).openPage(site, options) : undefined;
  tuneForLongRun();
  service = startService(config, reload, createLog(options.verbose ?? false));
  await stopping;
  page?.close();
  await service.stop();
  exitSoon();
  return true;
};
