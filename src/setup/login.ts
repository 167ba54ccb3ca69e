// A new sign-in or password for an account in the config. It is tried on the IMAP server before it replaces the old one.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { findNodeAtLocation } from 'jsonc-parser';
import type { OAuthAccount } from '../auth/grant.ts';
import { forgetRefusal } from '../auth/refusals.ts';
import { readSecretFile } from '../auth/secret.ts';
import type { Dialogue } from '../auth/sign-in.ts';
import { saveTokens, withTokens } from '../auth/tokens.ts';
import { advice, Failure, faultOf, kindOf } from '../base/failure.ts';
import { shellWord } from '../base/shell-word.ts';
import type { Account } from '../config/account.ts';
import { oneLine, withMember, withValue } from '../config/edit.ts';
import { oneAccount } from '../config/load.ts';
import type { Places } from '../config/places.ts';
import { providerOf } from '../config/providers.ts';
import { inspect } from '../imap/connect.ts';
import { changeConfig } from '../store/config-file.ts';
import { secretFilesOf, storingSecrets, writeSecret } from './secret-files.ts';

export async function renewSignIn(account: OAuthAccount, dialogue: Dialogue): Promise<void> {
  const { signIn } = await import('../auth/sign-in.ts');
  const tokens = await signIn(account, dialogue);
  try {
    await inspect(withTokens(account, tokens));
  } catch (error) {
    const fault = faultOf(error);
    // A sign-in as the wrong person must not replace a good one, but a server that is down says nothing against it.
    if (kindOf(error) === 'login') {
      throw new Failure('login', { ...fault, remedy: `Nothing was saved. Was that ${account.user} in the browser?` });
    }
    await saveTokens(account, tokens);
    throw new Failure(kindOf(error), {
      ...fault,
      cause: `the sign-in is saved, but could not be tried: ${fault.cause}`,
    });
  }
  await saveTokens(account, tokens);
  await forgetRefusal(account);
}

/** A password that lives in a variable or a password store is not ours to change, nor to copy to a file. */
export function refuseOutsidePassword({ name, password }: Account): void {
  if (typeof password !== 'object' || 'file' in password) return;
  const source = 'env' in password ? `the environment variable ${password.env}` : 'a command';
  const remedy = advice`Change it there, and run ${{ command: `mailsweep check ${shellWord(name)}` }}`;
  throw new Failure('usage', { code: 'outside-password', cause: `${name} takes its password from ${source}`, remedy });
}

/** Gives the file that now holds the password. */
export async function changePassword(account: Account, password: string, places: Places): Promise<string> {
  await inspect({ ...account, password }).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    const hint = error.kind === 'login' && providerOf(account)?.passwordAdvice;
    const remedy = hint ? `Nothing was saved. ${hint}` : 'Nothing was saved';
    throw new Failure(error.kind, { code: error.code, cause: error.cause, remedy });
  });
  const file = await storePassword(account.name, password, places);
  await forgetRefusal(account);
  return file;
}

/** In its file, if that is this account's alone. Otherwise in a new one, which the config is made to name. */
async function storePassword(name: string, password: string, places: Places): Promise<string> {
  let own: string | undefined;
  const [created] = await storingSecrets(places.file, (store) =>
    changeConfig(places, async (source, config) => {
      const account = oneAccount(config, name);
      const entry = source.tree && findNodeAtLocation(source.tree, ['accounts', config.accounts.indexOf(account)]);
      if (!entry) return source.text;
      const given = findNodeAtLocation(entry, ['password']);
      const others = config.accounts.filter((other) => other !== account).flatMap(secretFilesOf);
      own = given && secretFilesOf(account).find((file) => !others.includes(file) && isPlainFile(file));
      if (own) return replaceFirstLine(own, password).then(() => source.text);
      const stored = await store(name, 'password', password);
      return given ? withValue(source, given, stored) : withMember(source, entry, [`"password": ${oneLine(stored)}`]);
    }),
  );
  return own ?? created ?? places.file;
}

/** Not a pipe or a device, which a new file must not replace. */
function isPlainFile(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? true;
}

/** Notes after the password stay, and so does a link to the file. */
async function replaceFirstLine(file: string, password: string): Promise<void> {
  const exists = existsSync(file);
  const rest = exists ? readSecretFile(file, 'password').replace(/^[^\r\n]*/, '') : '';
  await writeSecret(exists ? realpathSync(file) : file, password + (rest || '\n'));
}
