import { guardLogin } from '../../auth/refusals.ts';
import { counted } from '../../base/counted.ts';
import { faultText } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Progress } from '../../base/progress.ts';
import type { Account } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { isNotable, isPast } from '../../learning/causes.ts';
import { actionText } from '../../review/words.ts';
import { Hosts } from '../../service/hosts.ts';
import { failedReport, sweepAccount } from '../../sweep/account.ts';
import type { SweepReport } from '../../sweep/report.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { eventCells, eventJson } from '../terminal/events.ts';
import { paint, print, printError, printJson } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { printTable } from '../terminal/table.ts';

interface Options {
  dryRun?: boolean;
  backlog?: boolean;
  quiet?: boolean;
  json?: boolean;
}

function printReport({ name, checked, moved, learned, missing, failure, events }: SweepReport, dryRun = false): void {
  if (failure && events.length === 0) return;
  const observed = events.filter(({ action }) => action === 'observed').length;
  const moves = dryRun || observed > 0 ? `would move ${moved + observed}` : `moved ${moved}`;
  const lessons = `${dryRun ? 'would learn' : 'learnt'} ${learned.spam} spam and ${learned.ham} good`;
  print(`${paint('bold', printable(name))}: checked ${checked}, ${moves}, ${lessons}`);
  const past = events.filter(({ cause }) => isPast(cause)).length;
  if (past > 0) print(`  This first sweep learns from ${counted(past, 'message')} already in the mailbox.`);
  const hedge = (text: string): string => text.replace('moved', 'would move').replace('learnt', 'would learn');
  printTable(
    events.filter(isNotable).map((event) => eventCells(event, dryRun ? hedge(actionText(event)) : undefined)),
    '  ',
  );
  if (missing) print(`  Too little mail to judge by yet. It needs ${missing}.`);
}

export const action: Action<Options> = async (names, options) => {
  const { dryRun, backlog, quiet, json } = options;
  const config = await openConfig(options, !dryRun);
  const accounts = selectAccounts(config, names);
  const hosts = new Hosts(config.connectionsPerHost);
  // One moment for every account, so that `undo --last` takes back the whole run.
  const now = Date.now();
  const sweepOne = async (account: Account, show: Progress): Promise<SweepReport> => {
    const guard = await guardLogin(account, config.file);
    // Under cron a refused password would be tried until the account is locked. A person may try at will.
    if (guard.holdBack && !process.stdin.isTTY && !process.stdout.isTTY) return failedReport(account, guard.holdBack);
    const progress: Progress = (task, done, total) => show(`${account.name}: ${task}`, done, total);
    const report = await sweepAccount(account, { dryRun, backlog, now, progress: quiet ? undefined : progress });
    if (!dryRun) await guard.note(report.failure);
    return report;
  };
  const reports = await withProgress((show) =>
    Promise.all(accounts.map((account) => hosts.connect(account.host, () => sweepOne(account, show)))),
  );
  if (json) {
    printJson({
      accounts: reports.map(({ events, fault, warnings, ...rest }) => ({
        warnings: warnings?.map((warning) => faultText(warning)),
        ...rest,
        messages: events.filter(isNotable).map(eventJson),
      })),
    });
  }
  for (const report of reports) {
    if (!json && !quiet) printReport(report, dryRun);
    const warnings = quiet ? [] : (report.warnings ?? []).map((warning) => faultText(warning));
    for (const text of [report.error, ...warnings]) if (text) printError(printable(`${report.name}: ${text}`));
    if (report.fault?.stack) printError(report.fault.stack);
  }
  return reports.every(({ ok }) => ok);
};
