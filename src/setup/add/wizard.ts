import * as prompts from '@clack/prompts';
import type { Tokens } from '../../auth/grant.ts';
import { type Announced, discover } from '../../config/discover.ts';
import { domainOf, providerOf } from '../../config/providers.ts';
import type { Entry } from '../../config/schema.ts';
import { attempt, previewOf, type Terminal, trainingFolders } from './attempt.ts';
import { accountOf, isTaken, refuseRepeat, serverOf, type Target } from './draft.ts';
import { mend } from './mend.ts';
import { answer, askAddress, askJunkFolder, askName, askServer, askSpamFolders, stopped } from './questions.ts';
import { save } from './save.ts';
import { askWayIn } from './way-in.ts';

/** The wrong port or encryption shows as silence. Only "try again" waits as long as a sweep would. */
const FIRST_WAIT_SECONDS = 10;

/** Asks for what the flags left out, and saves an account that works. Gives its name if it is to be swept now. */
export async function addByWizard(given: Entry, target: Target, terminal: Terminal): Promise<string | undefined> {
  prompts.intro('Add an account');
  const { entry, tokens } = await settle(await gather(given, target), target, terminal);
  const { name } = accountOf(entry, target);
  const secrets = await save(entry, tokens, target);
  prompts.log.success([`Saved in ${target.file}`, ...secrets.map((file) => `Only you can read ${file}`)].join('\n'));
  const now = (await prompts.confirm({ message: 'Sweep it now?' })) === true;
  prompts.outro(`To keep it swept: ${terminal.invocation('run')}, or for good: ${terminal.invocation('service')}`);
  return now ? name : undefined;
}

async function gather(given: Entry, target: Target): Promise<Entry> {
  const { defaults } = target;
  const user = given.user ?? (await askAddress());
  const { provider: found, announced, meant } = given.host ? {} : await discover(user);
  if (meant && (await answer(prompts.confirm({ message: `Did you mean ${meant}?` })))) {
    return gather({ ...given, user: meant }, target);
  }
  if (found) prompts.log.step(`${user} is at ${found.name} (${found.host}).`);
  const domain = domainOf(user);
  const usual = { host: domain && `imap.${domain}`, ...defaults };
  const offered = announced && !defaults.host && (await agreesTo(announced, user)) ? announced : undefined;
  const known = found ?? offered;
  let entry: Entry = {
    ...given,
    user,
    ...(known ? serverOf(known.host, given, known) : await askServer(given, usual)),
  };
  refuseRepeat(entry, target);
  if (!entry.password && !entry.oauth) {
    entry = { ...entry, ...(await askWayIn(entry, found ?? providerOf({ user, host: entry.host }))) };
  }
  return entry;
}

function agreesTo({ host, port, foreign }: Announced, user: string): Promise<boolean> {
  const doubt = foreign ? ', which is in another domain' : '';
  const message = `DNS says that the mail of ${user} is at ${host}:${port}${doubt}. Log in there?`;
  return answer(prompts.confirm({ message, initialValue: !foreign }));
}

/** Tries and corrects the entry until it works and the person agrees with the preview. */
async function settle(first: Entry, target: Target, terminal: Terminal): Promise<{ entry: Entry; tokens?: Tokens }> {
  let entry = first;
  let tokens: Tokens | undefined;
  let tried: Entry | undefined;
  let offered = false;
  while (true) {
    if (isTaken(entry.name ?? entry.user ?? '', target)) entry = { ...entry, name: await askName(target) };
    const account = accountOf(entry, target);
    prompts.log.step(`Trying ${account.host}:${account.port}. This changes nothing.`);
    const checkup = await attempt(account, terminal, tokens, entry === tried ? undefined : FIRST_WAIT_SECONDS);
    tried = entry;
    const { setback } = checkup;
    tokens = setback?.stage === 'login' ? undefined : checkup.tokens;
    if (setback) {
      entry = await mend(entry, checkup, setback);
      continue;
    }
    const chosen = offered ? [] : await askSpamFolders(trainingFolders(account, checkup));
    offered = true;
    if (chosen.length > 0) {
      entry = { ...entry, spamFolders: [...(entry.spamFolders ?? []), ...chosen] };
      continue;
    }
    prompts.log.message(previewOf(account, checkup, terminal));
    const choice = await answer(prompts.select({ message: 'Save this account?', options: CHOICES }));
    if (choice === 'stop') throw stopped();
    if (choice !== 'junk') return { entry: choice === 'observe' ? { ...entry, mode: choice } : entry, tokens };
    entry = { ...entry, junkFolder: await askJunkFolder(checkup.server?.listing ?? [], checkup.folders?.junk) };
  }
}

const CHOICES: prompts.Option<'save' | 'observe' | 'junk' | 'stop'>[] = [
  { value: 'save', label: 'Save' },
  { value: 'observe', label: 'Save, but only observe', hint: 'it records what it would move' },
  { value: 'junk', label: 'Choose another folder for spam' },
  { value: 'stop', label: 'Stop without saving' },
];
