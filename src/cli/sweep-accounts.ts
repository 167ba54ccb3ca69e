// One sweep of several accounts, for the command and the library.
import { guardLogin } from '../auth/refusals.ts';
import { faultText } from '../base/failure.ts';
import type { Progress } from '../base/progress.ts';
import type { Account, Config } from '../config/account.ts';
import { selectAccounts } from '../config/load.ts';
import { isNotable } from '../learning/causes.ts';
import { Hosts } from '../service/hosts.ts';
import { failedReport, type SweepOptions, sweepAccount } from '../sweep/account.ts';
import type { SweepReport } from '../sweep/report.ts';
import { eventJson } from './terminal/events.ts';

export interface AccountsOptions extends Omit<SweepOptions, 'now'> {
  /** A person is there, and may try a refused password at will. Cron would try it until the account is locked. */
  attended?: boolean;
}

export interface SweepJson {
  accounts: (Omit<SweepReport, 'events' | 'fault' | 'warnings'> & {
    /** For programs: what kind of fault `error` begins with. */
    code?: string;
    warnings?: string[];
    /** What was moved and learnt. */
    messages: ReturnType<typeof eventJson>[];
  })[];
}

export function sweepAccounts(
  config: Config,
  names: string[],
  { attended, ...options }: AccountsOptions,
): Promise<SweepReport[]> {
  const hosts = new Hosts(config.connectionsPerHost);
  // One moment for every account, so that `undo --last` takes back the whole run.
  const now = Date.now();
  const sweepOne = async (account: Account): Promise<SweepReport> => {
    const guard = await guardLogin(account, config.file);
    if (guard.holdBack && !attended) return failedReport(account, guard.holdBack);
    const progress: Progress = (task, done, total) => options.progress?.(`${account.name}: ${task}`, done, total);
    const report = await sweepAccount(account, { ...options, now, progress });
    if (!options.dryRun) await guard.note(report.failure);
    return report;
  };
  return Promise.all(
    selectAccounts(config, names).map((account) => hosts.connect(account.host, () => sweepOne(account))),
  );
}

export function sweepJson(reports: SweepReport[]): SweepJson {
  return {
    accounts: reports.map(({ events, fault, warnings, ...rest }) => ({
      ...rest,
      code: fault?.code,
      warnings: warnings?.map((warning) => faultText(warning)),
      messages: events.filter(isNotable).map(eventJson),
    })),
  };
}
