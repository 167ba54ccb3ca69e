import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../base/failure.ts';
import { MINUTE } from '../base/time.ts';
import type { Config } from '../config/account.ts';
import { Hosts } from './hosts.ts';
import type { Log } from './log.ts';
import { Runner } from './runner.ts';
import { watchChanges, watchClock } from './wake-ups.ts';

const SPREAD_PER_ACCOUNT_MS = 100;

export interface Service {
  /** The last good one. */
  config(): Config;
  /** Cuts any wait short, and resolves when a sweep of the account has ended. */
  sweepNow(name: string): Promise<void>;
  stop(): Promise<void>;
}

/** Sweeps the accounts of `config` until stopped. `reload` is called whenever the config's file changes. */
export function startService(config: Config, reload: () => Promise<Config>, log: Log): Service {
  const hosts = new Hosts(config.connectionsPerHost);
  let runners: Runner[] = [];
  let changes = Promise.resolve();
  let current = config;
  let stopped = false;

  async function apply(next: Config): Promise<void> {
    const { accounts, connectionsPerHost } = next;
    const wanted = new Map(accounts.map((account) => [account.name, account]));
    const isCurrent = ({ account }: Runner): boolean => isDeepStrictEqual(account, wanted.get(account.name));
    await Promise.all(runners.filter((runner) => !isCurrent(runner)).map((runner) => runner.stop()));
    if (stopped) return;
    const staying = new Map(runners.filter(isCurrent).map((runner) => [runner.account.name, runner]));
    const spread = Math.min((accounts.length - 1) * SPREAD_PER_ACCOUNT_MS, MINUTE);
    hosts.resize(connectionsPerHost);
    // Under a lower limit, the inboxes that are being watched could hold every connection.
    if (connectionsPerHost < current.connectionsPerHost) for (const runner of staying.values()) runner.resume();
    current = next;
    runners = accounts.map(
      (account) => staying.get(account.name) ?? new Runner(account, { hosts, log, configFile: config.file, spread }),
    );
  }

  async function onChange(): Promise<void> {
    try {
      await apply(await reload());
      if (!stopped) log.info({ accounts: runners.length }, 'config reloaded');
    } catch (error) {
      log.error({ error: messageOf(error) }, 'the changed config is bad, so the old one stays in use');
    }
  }

  log.info({ accounts: config.accounts.length, config: config.file }, 'started');
  changes = apply(config);
  const unwatchConfig = watchChanges(config.file, () => {
    changes = changes.then(onChange);
  });
  const unwatchClock = watchClock((seconds) => {
    log.info({ seconds }, 'the machine slept or its clock jumped');
    for (const runner of runners) runner.resume();
  });

  return {
    config: () => current,
    sweepNow: async (name) => runners.find(({ account }) => account.name === name)?.sweepNow(),
    async stop() {
      stopped = true;
      unwatchConfig();
      unwatchClock();
      await Promise.all(runners.map((runner) => runner.stop()));
      log.info('stopped');
    },
  };
}
