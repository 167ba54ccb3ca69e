import { getNodeValue } from 'jsonc-parser';
import { groupBy } from '../base/group.ts';
import type { Account, Config } from './account.ts';
import { complete } from './complete.ts';
import { nameKey, type Places } from './places.ts';
import { type Problem, refusal } from './problem.ts';
import { scheduleProblem } from './schedule.ts';
import { configSchema, type Entry } from './schema.ts';
import { parseSource } from './syntax.ts';

export interface ParsedConfig extends Config {
  defaults: Entry;
}

/** Turns the text of a config, which may list no accounts yet, into accounts; or says all that is wrong with it. */
export async function parseConfig(text: string, places: Places): Promise<ParsedConfig> {
  const source = parseSource(places.file, text);
  const parsed = configSchema.safeParse(source.tree ? getNodeValue(source.tree) : {});
  if (!parsed.success) {
    const { schemaProblems } = await import('./schema-problems.ts');
    throw refusal(source, schemaProblems(parsed.error.issues));
  }
  const { accounts: entries = [], defaults = {}, connectionsPerHost = 20 } = parsed.data;

  const problems: Problem[] = [];
  const checkSchedule = async (schedule: string | undefined, path: Problem['path']) => {
    const words = schedule && (await scheduleProblem(schedule));
    if (words) problems.push({ path: [...path, 'schedule'], words });
  };
  await checkSchedule(defaults.schedule, ['defaults']);
  const accounts = new Map<string, Account>();
  for (const [index, entry] of entries.entries()) {
    const path = ['accounts', index];
    await checkSchedule(entry.schedule, path);
    const account = complete(entry, defaults, places);
    if ('words' in account) {
      problems.push({ path: [...path, account.key], words: account.words });
    } else if (accounts.has(nameKey(account.name))) {
      problems.push({
        path: [...path, 'name'],
        words: 'is taken: give each account its own, differing in more than case',
      });
    } else {
      accounts.set(nameKey(account.name), account);
    }
  }
  if (problems.length > 0) throw refusal(source, problems);
  return { file: places.file, accounts: withSharing([...accounts.values()]), connectionsPerHost, defaults };
}

function withSharing(accounts: Account[]): Account[] {
  const groups = groupBy(
    accounts.filter(({ share }) => share),
    ({ share }) => share,
  );
  return accounts.map((account) => {
    const others = groups.get(account.share)?.filter((other) => other !== account) ?? [];
    return { ...account, sharesWith: others.map(({ name, stateDir }) => ({ name, stateDir })) };
  });
}
