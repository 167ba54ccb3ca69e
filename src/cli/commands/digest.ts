import { messageOf } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Account, Config } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { gatherDigest } from '../../digest/digest.ts';
import { type Digest, isEmpty, plainTextOf } from '../../digest/text.ts';
import { Ledger } from '../../ledger/ledger.ts';
import { openStateDir } from '../../store/state-dir.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { eventJson } from '../terminal/events.ts';
import { print, printError, printJson } from '../terminal/output.ts';

interface Options {
  deliver?: boolean;
  json?: boolean;
}

const NOTHING = 'nothing to say since the last digest';

async function nextDigestOf(account: Account): Promise<Digest> {
  const dir = openStateDir(account.stateDir);
  const ledger = await Ledger.open(dir);
  return gatherDigest({ account, dir, ledger, since: ledger.data.digests?.at });
}

function digestJson({ account, since, page, ...lists }: Digest): object {
  const messages = Object.entries(lists).map(([list, events]) => [list, events.map(eventJson)]);
  return { name: account, since: since && new Date(since).toISOString(), page, ...Object.fromEntries(messages) };
}

async function show(accounts: Account[], { json }: Options): Promise<boolean> {
  const digests: Digest[] = [];
  for (const account of accounts) {
    try {
      digests.push(await nextDigestOf(account));
    } catch (error) {
      printError(`${account.name}: ${messageOf(error)}`);
    }
  }
  const texts = digests.filter((digest) => !isEmpty(digest)).map(plainTextOf);
  if (json) printJson({ accounts: digests.map(digestJson) });
  else if (texts.length > 0) print(texts.join('\n\n\n'));
  // From cron, any output at all becomes a mail.
  else if (digests.length > 0 && process.stderr.isTTY) printError(`There is ${NOTHING}.`);
  return digests.length === accounts.length;
}

async function deliver(config: Config, names: string[], { json }: Options): Promise<boolean> {
  const { sweepAccounts } = await import('../sweep-accounts.ts');
  const attended = process.stdin.isTTY || process.stdout.isTTY;
  const reports = await sweepAccounts(config, names, { digest: true, attended });
  const results = reports.map(({ name, ok, error, events }) => {
    return { name, ok, error, delivered: events.some(({ action }) => action === 'digest') };
  });
  if (json) printJson({ accounts: results });
  for (const { name, ok, error, delivered } of results) {
    if (!json && (ok || delivered)) print(printable(`${name}: ${delivered ? 'a digest is in the inbox' : NOTHING}`));
    if (error) printError(printable(`${name}: ${error}`));
  }
  return reports.every(({ ok }) => ok);
}

export const action: Action<Options> = async (names, options) => {
  const config = await openConfig(options, options.deliver);
  return options.deliver ? deliver(config, names, options) : show(selectAccounts(config, names), options);
};
