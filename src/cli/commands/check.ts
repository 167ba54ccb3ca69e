import pMap from 'p-map';
import { printable } from '../../base/printable.ts';
import { selectAccounts } from '../../config/load.ts';
import { checkAccount, setbackText } from '../../setup/check/checkup.ts';
import { type CheckLine, linesOf } from '../../setup/check/lines.ts';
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
        const checkup = await checkAccount(account, progress);
        return {
          name: account.name,
          ok: !checkup.setback,
          error: checkup.setback && setbackText(checkup.setback),
          findings: linesOf(account, checkup),
        };
      },
      { concurrency: Math.min(MAX_AT_ONCE, config.connectionsPerHost) },
    ),
  );
  if (options.json) printJson({ accounts });
  else for (const [index, { name, findings }] of accounts.entries()) printLines(name, findings, index === 0);
  return accounts.every(({ ok }) => ok);
};

function printLines(name: string, lines: CheckLine[], first: boolean): void {
  print(`${first ? '' : '\n'}${paint('bold', printable(name))}`);
  const rows = lines.map(({ topic, outcome, detail }) => [{ text: outcome, style: COLOURS[outcome] }, topic, detail]);
  printTable(rows, '  ');
}
