import { existsSync } from 'node:fs';
import { Failure } from '../../base/failure.ts';
import type { Account } from '../../config/account.ts';
import { complete } from '../../config/complete.ts';
import { readConfigText } from '../../config/load.ts';
import { isLoopback } from '../../config/loopback.ts';
import { parseConfig } from '../../config/parse.ts';
import { nameKey, type Places } from '../../config/places.ts';
import type { Provider } from '../../config/providers.ts';
import { accountSchema, type Entry } from '../../config/schema.ts';
import { schemaProblems } from '../../config/schema-problems.ts';

/** The config that an account is to join. */
export interface Target extends Places {
  defaults: Entry;
  accounts: Account[];
}

export type Server = Required<Pick<Entry, 'host' | 'port' | 'tls'>>;

export async function openTarget(places: Places): Promise<Target> {
  const text = existsSync(places.file) ? readConfigText(places.file) : '';
  const { defaults, accounts } = await parseConfig(text, places);
  return { ...places, defaults, accounts };
}

/** What the config would say against these keys, if anything. */
export function objectionTo(keys: object): { key: string; words: string } | undefined {
  const [problem] = schemaProblems(accountSchema.safeParse(keys).error?.issues ?? []);
  return problem && { key: problem.path.join('.'), words: problem.words };
}

/** Gives a server what is usual where it is silent: STARTTLS on 143, and TLS from the start elsewhere. */
export function serverOf(host: string, { port, tls }: Entry, known?: Pick<Provider, 'port' | 'tls'>): Server {
  const mode = tls ?? known?.tls ?? (port === 143 ? 'starttls' : 'implicit');
  return { host, port: port ?? known?.port ?? (mode === 'implicit' ? 993 : 143), tls: mode };
}

/** People paste `imaps://mail.example.org:993/` as readily as a bare name. */
export function splitServer(typed: string): { host: string; port?: string; tls?: string } {
  const [, scheme, host = typed, port] = /^(?:(imaps?):\/\/)?([^:/]+|\[.+\])(?::(\d+))?\/?$/i.exec(typed.trim()) ?? [];
  return { host, port, tls: scheme && (scheme.toLowerCase() === 'imaps' ? 'implicit' : 'starttls') };
}

export function isTaken(name: string, { accounts }: Target): boolean {
  return accounts.some((account) => nameKey(account.name) === nameKey(name));
}

/** Two accounts for one mailbox would each take the other's moves for someone's judgement. */
export function refuseRepeat({ user, host, port }: Entry, { accounts, file }: Target): void {
  // Only on this machine do two ports, such as those of tunnels, lead to two servers.
  const same = accounts.find((it) => it.user === user && it.host === host && (it.port === port || !isLoopback(host)));
  if (!same) return;
  const cause = `that mailbox is already the account "${same.name}"`;
  throw new Failure('usage', { code: 'account-exists', cause, remedy: `To change it, edit ${file}` });
}

/** The account that `entry` would be in the target. */
export function accountOf(entry: Entry, target: Target): Account {
  refuseRepeat(entry, target);
  const account = complete(entry, target.defaults, target);
  if ('words' in account)
    throw new Failure('usage', { code: 'bad-option', cause: `"${account.key}" ${account.words}` });
  if (isTaken(account.name, target)) {
    const cause = `there is already an account "${account.name}"`;
    throw new Failure('usage', { code: 'account-exists', cause, remedy: 'choose another name with --name' });
  }
  return account;
}
