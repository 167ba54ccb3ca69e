import { counted } from '../../base/counted.ts';
import { faultText } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { isNotable, isPast } from '../../learning/causes.ts';
import { actionText } from '../../review/words.ts';
import type { SweepReport } from '../../sweep/report.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { sweepAccounts, sweepJson } from '../sweep-accounts.ts';
import { eventCells } from '../terminal/events.ts';
import { paint, print, printError, printJson } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { printTable } from '../terminal/table.ts';

interface Options {
  dryRun?: boolean;
  backlog?: boolean;
  quiet?: boolean;
  json?: boolean;
}

/** More than this from the `spamFolders` at once is an old collection, and is summed up. */
const MAX_LISTED = 20;

function printReport(
  { name, checked, moved, learned, inferred, missing, failure, events }: SweepReport,
  dryRun = false,
): void {
  if (failure && events.length === 0) return;
  const observed = events.filter(({ action }) => action === 'observed').length;
  const moves = dryRun || observed > 0 ? `would move ${moved + observed}` : `moved ${moved}`;
  const lessons = `${dryRun ? 'would learn' : 'learnt'} ${learned.spam} spam and ${learned.ham} good`;
  const guesses = inferred.spam + inferred.ham > 0 ? `, inferred ${inferred.spam} spam and ${inferred.ham} good` : '';
  print(`${paint('bold', printable(name))}: checked ${checked}, ${moves}, ${lessons}${guesses}`);
  const past = events.filter(({ cause }) => isPast(cause)).length;
  if (past > 0) print(`  This first sweep learns from ${counted(past, 'message')} already in the mailbox.`);
  const collected = events.filter(({ cause }) => cause === 'spam-folder');
  const isHeap = collected.length > MAX_LISTED;
  if (isHeap) print(`  It learns from ${counted(collected.length, 'message')} in the "spamFolders".`);
  const listed = events.filter((event) => isNotable(event) && !(isHeap && event.cause === 'spam-folder'));
  const hedge = (text: string): string =>
    text.replace('moved', 'would move').replace('learnt', 'would learn').replace('brought', 'would bring');
  printTable(
    listed.map((event) => eventCells(event, dryRun ? hedge(actionText(event)) : undefined)),
    '  ',
  );
  if (missing) print(`  Too little mail to judge by yet. It needs ${missing}.`);
}

export const action: Action<Options> = async (names, options) => {
  const { dryRun, backlog, quiet, json } = options;
  const config = await openConfig(options, !dryRun);
  const attended = process.stdin.isTTY || process.stdout.isTTY;
  const reports = await withProgress((show) =>
    sweepAccounts(config, names, { dryRun, backlog, quiet, attended, progress: quiet ? undefined : show }),
  );
  if (json) printJson(sweepJson(reports));
  for (const report of reports) {
    if (!json && !quiet) printReport(report, dryRun);
    const warnings = (report.warnings ?? []).map((warning) => faultText(warning));
    for (const text of [report.error, ...warnings]) if (text) printError(printable(`${report.name}: ${text}`));
    if (report.fault?.stack) printError(report.fault.stack);
  }
  return reports.every(({ ok }) => ok);
};
