import * as prompts from '@clack/prompts';
import { Failure } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { providerOf } from '../../config/providers.ts';
import type { Entry } from '../../config/schema.ts';
import type { Stage, Trial } from '../check/trial.ts';
import { answer, askAuthority, askJunkFolder, askServer, askUser, STOPPED } from './questions.ts';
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
type Remedy = keyof typeof LABELS;

/** The likeliest first. */
const REMEDIES: Record<Stage, Remedy[]> = {
  credentials: ['secret'],
  connection: ['server'],
  tls: ['server', 'authority'],
  login: ['secret', 'user', 'server'],
  folders: ['junk'],
  readiness: [],
};

/** Shows why a trial failed, and asks for the one thing that needs to change. */
export async function correct(entry: Entry, trial: Trial, failure: NonNullable<Trial['failure']>): Promise<Entry> {
  // The advice on keys of the config, after the first sentence, gives way to the choices below.
  const [cause = '', ...advice] = printable(failure.words).split(/(?<=\))\. |\. (?=[A-Z])/);
  prompts.log.error([cause, ...advice.filter((sentence) => !/"\w+"/.test(sentence))].join('. '));
  if (failure.stage === 'login' && typeof entry.password === 'string' && entry.password !== entry.password.trim()) {
    prompts.log.warn('What you typed starts or ends with a space.');
  }

  const untrusted = failure.stage === 'tls' && failure.words.includes('"ca"');
  const remedies: Remedy[] = [...(untrusted ? REMEDIES.tls.toReversed() : REMEDIES[failure.stage]), 'again', 'stop'];
  const labels = entry.oauth ? { ...LABELS, secret: 'Change the OAuth client', again: 'Sign in again' } : LABELS;
  const options = remedies.map((value) => ({ value, label: labels[value] }));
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
      return { ...entry, junkFolder: await askJunkFolder(trial.server?.listing ?? []) };
    case 'again':
      return entry;
    case 'stop':
      throw new Failure('permanent', STOPPED);
  }
}
