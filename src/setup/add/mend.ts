import * as prompts from '@clack/prompts';
import { printable } from '../../base/printable.ts';
import { providerOf } from '../../config/providers.ts';
import type { Entry } from '../../config/schema.ts';
import { type Checkup, type Setback, type Stage, setbackText } from '../check/checkup.ts';
import { answer, askAuthority, askJunkFolder, askServer, askUser, stopped } from './questions.ts';
import { askWayIn } from './way-in.ts';

const LABELS = {
  secret: 'Type the password again',
  user: 'Change the login name',
  server: 'Change the server, port or encryption',
  authority: 'Trust a private certificate',
  junk: 'Choose the folder for spam',
  again: 'Try again as it is',
  stop: 'Stop without saving',
};
type Choice = keyof typeof LABELS;

/** The likeliest first. */
const CHOICES: Record<Stage, Choice[]> = {
  credentials: ['secret'],
  connection: ['server'],
  tls: ['server', 'authority'],
  login: ['secret', 'user', 'server'],
  folders: ['junk'],
  readiness: [],
};

/** Shows why an attempt failed, and asks for the one thing that needs to change. */
export async function mend(entry: Entry, checkup: Checkup, setback: Setback): Promise<Entry> {
  // Advice on keys of the config gives way to the choices below.
  const namesKeys = [setback.remedy].flat().some((part) => typeof part === 'object' && 'key' in part);
  prompts.log.error(printable(setbackText(namesKeys ? { ...setback, remedy: undefined } : setback)));
  if (setback.stage === 'login' && typeof entry.password === 'string' && entry.password !== entry.password.trim()) {
    prompts.log.warn('What you typed starts or ends with a space.');
  }

  const untrusted = setback.code === 'tls-untrusted' || setback.code === 'tls-authority';
  const choices: Choice[] = [...(untrusted ? CHOICES.tls.toReversed() : CHOICES[setback.stage]), 'again', 'stop'];
  const labels = entry.oauth ? { ...LABELS, secret: 'Change the OAuth client', again: 'Sign in again' } : LABELS;
  const options = choices.map((value) => ({ value, label: labels[value] }));
  switch (await answer(prompts.select({ message: 'What now?', options }))) {
    case 'secret':
      return { ...entry, ...(await askWayIn(entry, providerOf({ user: entry.user ?? '', host: entry.host }))) };
    case 'user':
      return { ...entry, ...(await askUser(entry.user)) };
    case 'server':
      return { ...entry, ...(await askServer({}, entry)) };
    case 'authority':
      return { ...entry, ca: await askAuthority() };
    case 'junk':
      return { ...entry, junkFolder: await askJunkFolder(checkup.server?.listing ?? []) };
    case 'again':
      return entry;
    case 'stop':
      throw stopped();
  }
}
