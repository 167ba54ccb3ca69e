// The library: see docs/library.md. Each function loads what it needs when it is called, so importing does nothing.
import type { SweepJson } from './cli/sweep-accounts.ts';
import type { Config } from './config/account.ts';
import type { PlaceOptions } from './config/places.ts';
import type { Classified } from './review/classify.ts';

export { Failure, type FailureKind, type Fault } from './base/failure.ts';
export type { Account } from './config/account.ts';
export type { Classified, Config, SweepJson };

export interface SweepOptions {
  /** Their names. The default is all. */
  accounts?: string[];
  dryRun?: boolean;
  backlog?: boolean;
  /** Stops the sweeps wherever they are. The next ones finish the job. */
  signal?: AbortSignal;
}

export interface ClassifyJson {
  account: string;
  messages: Classified[];
  failures: { path: string; error: string }[];
}

/** Reads the accounts file: the one named, or the one that the commands would find. */
export async function loadConfig(places: string | PlaceOptions = {}): Promise<Config> {
  const load = await import('./config/load.ts');
  return load.loadConfig(typeof places === 'string' ? { config: places } : places);
}

/** Gives what `mailsweep sweep --json` prints. An account that fails is in the result, and does not throw. */
export async function sweep(config: Config, { accounts = [], ...options }: SweepOptions = {}): Promise<SweepJson> {
  const { sweepAccounts, sweepJson } = await import('./cli/sweep-accounts.ts');
  return plain(sweepJson(await sweepAccounts(await withState(config, !options.dryRun), accounts, options)));
}

/** Gives what `mailsweep classify --json` prints, for messages in memory or the files and folders at some paths. */
export async function classify(
  config: Config,
  mail: string | Uint8Array | (string | Uint8Array)[],
  options: { account?: string } = {},
): Promise<ClassifyJson> {
  const [{ oneAccount }, { readMessages, STANDARD_INPUT }, { openClassifier }] = await Promise.all([
    import('./config/load.ts'),
    import('./corpus/sources.ts'),
    import('./review/classify.ts'),
  ]);
  const account = oneAccount(await withState(config, false), options.account);
  const result: ClassifyJson = { account: account.name, messages: [], failures: [] };
  async function* stored(): AsyncGenerator<{ path: string; raw: Buffer }> {
    for (const source of [mail].flat()) {
      if (typeof source !== 'string') yield { path: STANDARD_INPUT, raw: Buffer.from(source) };
      else yield* readMessages([source], ({ message }, path) => result.failures.push({ path, error: message }));
    }
  }
  for await (const message of (await openClassifier(account)).classifyEach(stored())) result.messages.push(message);
  return plain(result);
}

/** Gives each renamed account the state that it had. */
async function withState(config: Config, writing: boolean): Promise<Config> {
  const { followRenames } = await import('./ledger/renames.ts');
  return { ...config, accounts: await followRenames(config.accounts, writing) };
}

/** Without the keys that are undefined, as JSON is. */
const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value));
