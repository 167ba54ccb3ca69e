import { dirname } from 'node:path';
import { advice, Failure } from '../base/failure.ts';
import { shellWord } from '../base/shell-word.ts';
import type { Config } from '../config/account.ts';
import { entriesIn, entryOf, type ListName, type Scope, withEntry, withoutEntries } from '../config/lists.ts';
import { oneAccount } from '../config/load.ts';
import { canonicalAddress, registeredDomain } from '../senders/address.ts';
import { isShared } from '../senders/domains.ts';
import { changeConfig } from '../store/config-file.ts';

export interface ListEdit {
  list: ListName;
  senders: string[];
  /** Without it, entries are added for every account, and removed wherever they stand. */
  account?: string;
  remove?: boolean;
}

export interface ListChange {
  entry: string;
  outcome: 'added' | 'present' | 'removed' | 'absent';
  /** It was on the other list, and has been taken off that. */
  switched: boolean;
}

const OTHER = { allow: 'block', block: 'allow' } as const;

/** What to offer for a sender. A domain that anybody can send from is not offered. */
export function listEntriesFor(sender: string): { address: string; domain?: string } {
  const domain = registeredDomain(sender);
  return { address: sender, domain: domain && !isShared(domain) ? `@${domain}` : undefined };
}

function forEveryAccount(list: ListName, entry: string): Failure {
  return new Failure('usage', {
    code: 'in-defaults',
    cause: `${entry} is on the ${list} list of every account`,
    remedy: advice`Take it off with ${{ command: `mailsweep ${list} --remove ${shellWord(entry)}` }}`,
  });
}

/** Changes a list in the config's file, and leaves its comments. Either all of `senders` are changed or none is. */
export async function editList(config: Config, { list, senders, account, remove }: ListEdit): Promise<ListChange[]> {
  const entries = senders.map(entryOf);
  const places = { file: config.file, state: dirname(config.accounts[0]?.stateDir ?? config.file) };
  const changes: ListChange[] = [];
  await changeConfig(places, (original, current) => {
    const target = account === undefined ? 'defaults' : current.accounts.indexOf(oneAccount(current, account));
    const reach: Scope[] = target === 'defaults' ? [target, ...current.accounts.keys()] : [target];
    const dropFrom = remove ? list : OTHER[list];
    let source = original;
    for (const entry of entries) {
      const matches = (other: string): boolean => canonicalAddress(other) === canonicalAddress(entry);
      const holds = (scope: Scope, name: ListName): boolean => entriesIn(source, scope, name).some(matches);
      // An account can add to the lists in `defaults`, and its `allow` outranks their `block`, but it can take nothing off.
      if (target !== 'defaults' && (remove || list === 'block') && holds('defaults', dropFrom)) {
        throw forEveryAccount(dropFrom, entry);
      }
      const dropped = reach.some((scope) => holds(scope, dropFrom));
      for (const scope of reach) source = withoutEntries(source, scope, dropFrom, matches);
      const isNew = !remove && !holds(target, list);
      if (isNew) source = withEntry(source, target, list, entry);
      const outcome = remove ? (dropped ? 'removed' : 'absent') : isNew ? 'added' : 'present';
      changes.push({ entry, outcome, switched: dropped && !remove });
    }
    return source.text;
  });
  return changes;
}
