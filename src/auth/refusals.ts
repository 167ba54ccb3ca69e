// Providers lock an account whose password is refused again and again, so unattended sweeps hold back after a refusal.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { backOff } from '../base/back-off.ts';
import { advice, Failure, type FailureKind, type Mention } from '../base/failure.ts';
import { shellWord } from '../base/shell-word.ts';
import { MINUTE } from '../base/time.ts';
import type { Account } from '../config/account.ts';
import { variablesFileOf } from '../config/variables.ts';
import { type Format, openJson } from '../store/json-file.ts';
import { openStateDir } from '../store/state-dir.ts';

const Refusal = z.object({ at: z.number(), wait: z.number(), times: z.number(), files: z.string() });

const REFUSAL: Format<{ last?: z.infer<typeof Refusal> }> = {
  name: 'refusal.json',
  version: 1,
  schema: z.object({ last: z.optional(Refusal) }),
  empty: () => ({}),
  failIfCorrupt: false,
};

interface LoginGuard {
  /** Why no unattended sweep should log in now, if it should not. */
  holdBack?: Failure;
  /** Takes how the sweep ended: the kind of its failure, if it had one. */
  note(failure: FailureKind | undefined): Promise<void>;
}

/** When the files that may hold the password last changed. Not their sizes, which would tell its length. */
function stampOf({ password }: Account, configFile: string): string {
  const files = [configFile];
  if (typeof password === 'object' && 'file' in password) files.push(password.file);
  if (typeof password === 'object' && 'env' in password) files.push(variablesFileOf(configFile));
  const changedAt = (file: string): number => {
    try {
      return statSync(file).ctimeMs;
    } catch {
      return 0;
    }
  };
  return files.map(changedAt).join();
}

/** Ask before a sweep. Trouble with the state folder is left for the sweep to report. */
export async function guardLogin(account: Account, configFile: string, now = Date.now()): Promise<LoginGuard> {
  const files = stampOf(account, configFile);
  const file = await openJson(openStateDir(account.stateDir), REFUSAL).catch(() => undefined);
  const last = file?.data.last?.files === files ? file.data.last : undefined;
  // A clock that was set back must not lengthen the wait.
  const left = last && now >= last.at ? last.at + last.wait - now : 0;
  return {
    holdBack: left > 0 ? heldBack(account, left) : undefined,
    async note(failure) {
      if (failure === undefined && file?.found) await forgetRefusal(account);
      if (failure !== 'login' || !file) return;
      const times = (last?.times ?? 0) + 1;
      file.data.last = { at: now, wait: backOff('login', times), times, files };
      await file.save().catch(() => {});
    },
  };
}

function heldBack({ host, user, name, oauth }: Account, left: number): Failure {
  const run = (word: string): Mention => ({ command: `mailsweep ${word} ${shellWord(name)}` });
  return new Failure('login', {
    code: 'held-back',
    cause:
      `${host} refused the ${oauth ? 'sign-in' : 'password'} for ${user}, and the next try is in ` +
      `${Math.ceil(left / MINUTE)} min, so that the account is not locked`,
    remedy: advice`Change it with ${run('login')}, or try it now with ${run('check')}`,
    retryAfter: left,
  });
}

/** There while sweeps hold back. It goes when a login has worked. */
export function refusalFileOf({ stateDir }: Account): string {
  return join(stateDir, REFUSAL.name);
}

export async function forgetRefusal({ stateDir }: Account): Promise<void> {
  await openStateDir(stateDir)
    .remove(REFUSAL.name)
    .catch(() => {});
}
