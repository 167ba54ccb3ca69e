import { Failure } from '../../base/failure.ts';
import type { GlobalOptions } from '../../cli/command.ts';
import { print } from '../../cli/terminal/output.ts';
import { discoverProvider } from '../../config/discover.ts';
import { providerOf } from '../../config/providers.ts';
import type { Entry } from '../../config/schema.ts';
import { invocation } from '../invocation.ts';
import { attempt } from './attempt.ts';
import { accountOf, serverOf, type Target } from './draft.ts';
import { PASSWORD_FLAGS } from './flags.ts';
import { previewOf } from './preview.ts';
import { save } from './save.ts';

/** Adds an account from flags alone. */
export async function addUnattended(given: Entry, target: Target, options: GlobalOptions): Promise<void> {
  const { user } = given;
  if (!user)
    throw new Failure('usage', 'without a terminal to ask on, give the address: mailsweep add ann@example.org');
  const provider = given.host ? providerOf({ user, host: given.host }) : await discoverProvider(user);
  const host = given.host ?? provider?.host ?? target.defaults.host;
  if (!host) throw new Failure('usage', `the provider of ${user} is not known: name its IMAP server with --host`);
  const entry = { ...given, ...serverOf(host, provider ? given : { ...target.defaults, ...given }, provider) };

  const { password, oauth } = { ...target.defaults, ...entry };
  if (provider && !provider.passwordAdvice && !oauth) {
    throw new Failure(
      'usage',
      `${provider.name} takes no passwords: give the id of your OAuth client with --client-id`,
    );
  }
  const advice = provider?.passwordAdvice ? `\n${provider.name}: ${provider.passwordAdvice}` : '';
  if (!password && !oauth) throw new Failure('usage', `give the password with ${PASSWORD_FLAGS}${advice}`);

  const account = accountOf(entry, target);
  const { failure, tokens, ...trial } = await attempt(account);
  if (failure) {
    const hint = failure.stage === 'login' && !account.oauth ? advice : '';
    throw new Failure('permanent', `${asFlags(failure.words)}${hint}\nNothing was saved.`);
  }
  print(previewOf(account, trial).join('\n'));
  const secrets = await save(entry, tokens, target);
  print(`Saved "${account.name}" in ${target.file}${secrets.map((file) => `\nIts secret is in ${file}`).join('')}`);
  print(`Next: ${invocation(options, 'sweep')}`);
}

/** Messages name the keys of the config, which here are flags. */
function asFlags(words: string): string {
  return words.replace(
    /"(host|port|tls|ca|user)"(?:: "(\w+)")?/g,
    (_, key, value) => `--${key}${value ? ` ${value}` : ''}`,
  );
}
