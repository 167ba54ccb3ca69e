import pMap from 'p-map';
import { printable } from '../../base/printable.ts';
import { selectAccounts } from '../../config/load.ts';
import { type Finding, findingsOf } from '../../setup/check/findings.ts';
import { tryAccount } from '../../setup/check/trial.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { paint, print, printJson } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { printTable } from '../terminal/table.ts';

/** A dry run of an account that was never swept learns from its mailbox, which takes memory. */
const MAX_AT_ONCE = 8;
const COLOURS = { ok: 'green', note: 'yellow', failed: 'red' } as const;

export const action: Action<{ json?: boolean }> = async (names, options) => {
  const config = await openConfig(options);
  const accounts = await withProgress((progress) =>
    pMap(
      selectAccounts(config, names),
      async (account) => {
        const trial = await tryAccount(account, progress);
        return {
          name: account.name,
          ok: !trial.failure,
          error: trial.failure?.words,
          findings: findingsOf(account, trial),
        };
      },
      { concurrency: Math.min(MAX_AT_ONCE, config.connectionsPerHost) },
    ),
  );
  if (options.json) printJson({ accounts });
  else for (const [index, { name, findings }] of accounts.entries()) printFindings(name, findings, index === 0);
  return accounts.every(({ ok }) => ok);
};

function printFindings(name: string, findings: Finding[], first: boolean): void {
  print(`${first ? '' : '\n'}${paint('bold', printable(name))}`);
  const rows = findings.map(({ topic, outcome, detail }) => [
    { text: outcome, style: COLOURS[outcome] },
    topic,
    detail,
  ]);
  printTable(rows, '  ');
}
