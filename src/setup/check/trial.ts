import { credentialsFor } from '../../auth/credentials.ts';
import { forgetRefusal } from '../../auth/refusals.ts';
import { kindOf, messageOf } from '../../base/failure.ts';
import type { Progress } from '../../base/progress.ts';
import { redact } from '../../base/secrets.ts';
import type { Account } from '../../config/account.ts';
import { type Inspection, inspect } from '../../imap/inspect.ts';
import { assignRoles, type Folders } from '../../sweep/folders.ts';
import type { SweepReport } from '../../sweep/report.ts';
import { sweepAccount } from '../../sweep/sweep.ts';

export type Stage = 'credentials' | 'connection' | 'tls' | 'login' | 'folders' | 'readiness';

/** How far an account got, and what was found on the way. */
export interface Trial {
  server?: Inspection;
  folders?: Folders;
  report?: SweepReport;
  failure?: { stage: Stage; words: string };
}

/** While connecting, only TLS fails in a way that neither waiting nor another password can mend. */
const CONNECTING = { temporary: 'connection', usage: 'connection', permanent: 'tls', login: 'login' } as const;

/** Tries all that a sweep needs, and ends with a dry run. */
export async function tryAccount(
  given: Account,
  progress: Progress,
  loginSeconds = given.timeoutSeconds,
): Promise<Trial> {
  const trial: Trial = {};
  let stage: Stage = 'credentials';
  try {
    // A password command may ask the person to unlock something, so it runs only once.
    const credentials = await credentialsFor(given);
    const account = 'pass' in credentials ? { ...given, password: credentials.pass } : given;
    stage = 'connection';
    trial.server = await inspect({ ...account, timeoutSeconds: loginSeconds });
    await forgetRefusal(account);
    stage = 'folders';
    trial.folders = assignRoles(trial.server.listing, account);
    const { problems } = trial.folders;
    if (problems.length > 0) return { ...trial, failure: { stage, words: problems.join('; ') } };
    stage = 'readiness';
    trial.report = await sweepAccount(account, { dryRun: true, progress });
    // A sweep keeps to the Junk folder that it used before.
    trial.folders = assignRoles(trial.server.listing, account, trial.report.junkFolder);
    return trial.report.error ? { ...trial, failure: { stage, words: trial.report.error } } : trial;
  } catch (error) {
    if (stage === 'connection') stage = CONNECTING[kindOf(error)];
    // Nothing is scheduled to try again here.
    const words = redact(messageOf(error)).replace(/The next sweep tries again/, 'Try again');
    return { ...trial, failure: { stage, words } };
  }
}
