import { Failure } from '../../base/failure.ts';
import type { Account, Password } from '../../config/account.ts';
import type { Places } from '../../config/places.ts';
import { variablesFileOf } from '../../config/variables.ts';
import { isPassing, nodePath, scriptPath } from '../install.ts';

/** How to start this install where there is no login shell: no PATH to speak of, no variables, no working folder. */
export interface Launch {
  /** Everything before the name of the command. */
  words: string[];
  environment: [name: string, value: string][];
  /** What the person must do or know, whatever starts it. */
  notes: string[];
}

/** A file to install, and the commands that install it. */
export interface Recipe {
  text: string;
  steps: string[];
}

export function launchOf(accounts: Account[], places: Places): Launch {
  const secrets = accounts
    .flatMap(({ password, oauth }) => [password, oauth?.clientSecret])
    .filter((secret): secret is Exclude<Password, string> => typeof secret === 'object');
  const variables = [...new Set(secrets.flatMap((secret) => ('env' in secret ? [secret.env] : [])))];
  const runsCommands = secrets.some((secret) => 'command' in secret);
  const variablesFile = variablesFileOf(places.file);
  const [node, script] = [nodePath(), scriptPath()];

  const notes = [];
  if (variables.length > 0) {
    const lines = variables.map((name) => `\n  ${name}='…'`).join('');
    notes.push(`It will not see your shell's variables. First put these lines in ${variablesFile} (mode 600):${lines}`);
  }
  if (runsCommands) notes.push('Password commands must work without a terminal, so keep their store unlocked.');
  if (/[\\/]_npx[\\/]/.test(script))
    notes.push('This copy is in the cache of npx, which npm may empty: install it first.');
  const passing = [node, script].find(isPassing);
  if (passing) notes.push(`${passing} may go when you upgrade Node or mailsweep. Print and install this again then.`);

  const words = [node, script, '--config', places.file, '--state', places.state];
  const environment = [...(runsCommands ? ['PATH'] : []), 'NODE_EXTRA_CA_CERTS'].flatMap(
    (name): Launch['environment'] => {
      const value = process.env[name];
      return value ? [[name, value]] : [];
    },
  );
  const unwritable = [...words, ...environment.flat()].find((word) => /\p{Cc}/u.test(word));
  if (unwritable) {
    const cause = `${JSON.stringify(unwritable)} has a control character, which no service file can hold`;
    throw new Failure('usage', { code: 'bad-path', cause });
  }
  return { words, environment, notes };
}
