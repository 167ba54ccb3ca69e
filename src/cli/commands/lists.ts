import { Failure } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Account } from '../../config/account.ts';
import type { ListName } from '../../config/lists.ts';
import { loadConfig, selectAccounts } from '../../config/load.ts';
import { editList, type ListChange } from '../../review/lists.ts';
import type { Action } from '../command.ts';
import { print, printError, printJson } from '../terminal/output.ts';
import { printTable } from '../terminal/table.ts';

interface Options {
  account?: string;
  remove?: boolean;
  json?: boolean;
}

function show(list: ListName, accounts: Account[], { json }: Options): void {
  if (json) printJson({ accounts: accounts.map((account) => ({ name: account.name, [list]: account[list] })) });
  else if (accounts.every((account) => account[list].length === 0)) printError(`The ${list} list is empty.`);
  else
    printTable(accounts.flatMap((it) => it[list].map((entry) => (accounts.length > 1 ? [it.name, entry] : [entry]))));
}

function changeText({ entry, outcome, switched }: ListChange, list: ListName, whose: string): string {
  const [what, where] = [entry.startsWith('@') ? `${entry}, with its subdomains,` : entry, `the ${list} list${whose}`];
  const moved = switched ? ` It is off the ${list === 'block' ? 'allow' : 'block'} list.` : '';
  return {
    added: `${what} is now on ${where}.${moved}`,
    present: `${what} was already on ${where}.${moved}`,
    removed: `${entry} is off ${where}.`,
    absent: `${entry} is not on ${where}. "mailsweep ${list}" prints it.`,
  }[outcome];
}

/** `block` and `allow` differ only in their list. */
export function actionFor(list: ListName): Action<Options> {
  return async (senders, options) => {
    const { account, remove, json } = options;
    const config = await loadConfig(options);
    const accounts = selectAccounts(config, account === undefined ? [] : [account]);
    if (senders.length === 0) {
      if (remove) throw new Failure('usage', { code: 'no-sender', cause: 'say which address or domain to remove' });
      show(list, accounts, options);
      return true;
    }
    const changes = await editList(config, { list, senders, account, remove });
    const whose =
      config.accounts.length > 1 ? ` of ${account === undefined ? 'every account' : accounts[0]?.name}` : '';
    if (json) printJson({ list, changes });
    for (const change of json ? [] : changes) {
      (change.outcome === 'absent' ? printError : print)(printable(changeText(change, list, whose)));
    }
    return changes.every(({ outcome }) => outcome !== 'absent');
  };
}
