import { credentialsFor } from '../../auth/credentials.ts';
import { forgetRefusal } from '../../auth/refusals.ts';
import { type Fault, faultOf, faultText, kindOf, type Mention, mentionText } from '../../base/failure.ts';
import type { Progress } from '../../base/progress.ts';
import { redact } from '../../base/secrets.ts';
import type { Account } from '../../config/account.ts';
import { type Inspection, inspect } from '../../imap/connect.ts';
import { sweepAccount } from '../../sweep/account.ts';
import { assignRoles, type Folders } from '../../sweep/observe/folders.ts';
import type { SweepReport } from '../../sweep/report.ts';

export type Stage = 'credentials' | 'connection' | 'tls' | 'login' | 'folders' | 'readiness';

export interface Setback extends Fault {
  stage: Stage;
}

/** How far an account got, and what was found on the way. */
export interface Checkup {
  server?: Inspection;
  folders?: Folders;
  report?: SweepReport;
  setback?: Setback;
}

/** Tries all that a sweep needs, and ends with a dry run. */
export async function checkAccount(
  given: Account,
  progress: Progress,
  loginSeconds = given.timeoutSeconds,
): Promise<Checkup> {
  const found: Checkup = {};
  let stage: Stage = 'credentials';
  try {
    // A password command may ask the person to unlock something, so it runs only once.
    const credentials = await credentialsFor(given);
    const account = 'pass' in credentials ? { ...given, password: credentials.pass } : given;
    stage = 'connection';
    found.server = await inspect({ ...account, timeoutSeconds: loginSeconds });
    await forgetRefusal(account);
    stage = 'folders';
    found.folders = assignRoles(found.server.listing, account);
    const [problem, ...others] = found.folders.problems;
    if (problem) {
      const cause = [...others.map((other) => faultText(other)), problem.cause].join('; ');
      return { ...found, setback: { stage, ...problem, cause } };
    }
    stage = 'readiness';
    found.report = await sweepAccount(account, { dryRun: true, progress });
    // A sweep keeps to the Junk folder that it used before.
    found.folders = assignRoles(found.server.listing, account, found.report.junkFolder);
    const { fault } = found.report;
    return fault ? { ...found, setback: { stage, ...fault } } : found;
  } catch (error) {
    const fault = faultOf(error);
    if (stage === 'connection' && fault.code.startsWith('tls-')) stage = 'tls';
    if (stage === 'connection' && kindOf(error) === 'login') stage = 'login';
    return { ...found, setback: { stage, ...fault } };
  }
}

/** For a person who is at the terminal, where nothing is scheduled to try again. */
export function setbackText(setback: Setback, show: (mention: Mention) => string = mentionText): string {
  return redact(faultText(setback, (mention) => ('retry' in mention ? 'Try again' : show(mention))));
}
