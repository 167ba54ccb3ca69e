import { signIn } from '../../auth/sign-in.ts';
import { onTrial, type Tokens } from '../../auth/tokens.ts';
import { messageOf } from '../../base/failure.ts';
import { printError } from '../../cli/terminal/output.ts';
import { withProgress } from '../../cli/terminal/progress.ts';
import type { Account } from '../../config/account.ts';
import { type Trial, tryAccount } from '../check/trial.ts';

export interface Attempt extends Trial {
  tokens?: Tokens;
}

/** Tries an account that is not saved yet, signing in first if it takes OAuth and there are no tokens `granted`. */
export async function attempt(account: Account, granted?: Tokens, loginSeconds?: number): Promise<Attempt> {
  const { oauth } = account;
  const tryOut = (candidate: Account) => withProgress((progress) => tryAccount(candidate, progress, loginSeconds));
  if (!oauth) return tryOut(account);
  try {
    // Printed without the wizard's frame, which would break a long link.
    const tokens = granted ?? (await signIn({ ...account, oauth }, { say: printError, input: process.stdin }));
    const trial = await tryOut(onTrial({ ...account, oauth }, tokens));
    return { ...withoutLoginAdvice(trial), tokens };
  } catch (error) {
    return withoutLoginAdvice({ failure: { stage: 'credentials', words: messageOf(error) } });
  }
}

/** `login` cannot help an account that does not exist. */
function withoutLoginAdvice({ failure, ...trial }: Trial): Trial {
  const words = failure?.words.replace(/Run:? "?mailsweep login .*$/, 'Sign in again, as the owner of that mailbox');
  return { ...trial, failure: failure && words ? { ...failure, words } : failure };
}
