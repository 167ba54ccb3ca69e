import { signIn } from '../../auth/sign-in.ts';
import { saveTokens, withTokens } from '../../auth/tokens.ts';
import { Failure, kindOf, messageOf } from '../../base/failure.ts';
import { loadConfig, oneAccount } from '../../config/load.ts';
import { withReader } from '../../imap/connect.ts';
import type { Action } from '../command.ts';
import { print, printError } from '../terminal/output.ts';

export const action: Action<object> = async ([name], options) => {
  const config = await loadConfig(options);
  const { oauth, ...rest } = oneAccount(config, name);
  if (!oauth) {
    throw new Failure(
      'usage',
      `${rest.name} logs in with a password, so it needs no sign-in. "mailsweep check" tests it; ` +
        `for OAuth, put "oauth" in place of "password" in ${config.file}`,
    );
  }
  const account = { ...rest, oauth };
  const tokens = await signIn(account, { say: printError, input: process.stdin });
  try {
    await withReader(withTokens(account, tokens), async () => {});
  } catch (error) {
    // A sign-in as the wrong person must not replace a good one, but a server that is down says nothing against it.
    if (kindOf(error) === 'login') {
      throw new Failure('login', `${messageOf(error)}\nNothing was saved. Was that ${account.user} in the browser?`);
    }
    await saveTokens(account, tokens);
    throw new Failure(kindOf(error), `the sign-in is saved, but could not be tried: ${messageOf(error)}`);
  }
  await saveTokens(account, tokens);
  print(`${account.user} is signed in, and stays so until you revoke it.`);
  return true;
};
