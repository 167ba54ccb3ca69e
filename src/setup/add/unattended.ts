import { Failure, type Mention, mentionText } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { type Discovery, discover } from '../../config/discover.ts';
import { providerOf } from '../../config/providers.ts';
import type { Entry } from '../../config/schema.ts';
import { setbackText } from '../check/checkup.ts';
import { attempt, previewOf, type Terminal, trainingFolders } from './attempt.ts';
import { accountOf, serverOf, type Target } from './draft.ts';
import { PASSWORD_FLAGS } from './flags.ts';
import { save } from './save.ts';

/** Adds an account from flags alone. */
export async function addUnattended(given: Entry, target: Target, terminal: Terminal): Promise<void> {
  const { user } = given;
  if (!user) throw lacking('without a terminal to ask on, give the address: mailsweep add ann@example.org');
  const { provider, announced }: Discovery = given.host
    ? { provider: providerOf({ user, host: given.host }) }
    : await discover(user);
  const offered = target.defaults.host ? undefined : announced;
  if (offered) {
    const where = `${offered.host}:${offered.port}`;
    const found = `DNS says that the mail of ${user} is at ${where}`;
    if (offered.foreign) throw lacking(`${found}, which is in another domain`, `If that is right, add --host ${where}`);
    terminal.print(`${found}.`);
  }
  const known = provider ?? offered;
  const host = given.host ?? known?.host ?? target.defaults.host;
  if (!host) throw lacking(`the provider of ${user} is not known`, 'name its IMAP server with --host');
  const entry = { ...given, ...serverOf(host, known ? given : { ...target.defaults, ...given }, known) };

  const { password, oauth } = { ...target.defaults, ...entry };
  if (provider && !provider.passwordAdvice && !oauth) {
    throw lacking(`${provider.name} takes no passwords`, 'give the id of your OAuth client with --client-id');
  }
  const advice = provider?.passwordAdvice ? `\n${provider.name}: ${provider.passwordAdvice}` : '';
  if (!password && !oauth) throw lacking(`give the password with ${PASSWORD_FLAGS}${advice}`);

  const account = accountOf(entry, target);
  const { setback, tokens, ...checkup } = await attempt(account, terminal);
  if (setback) {
    const hint = setback.stage === 'login' && !account.oauth ? advice : '';
    throw new Failure('permanent', {
      code: setback.code,
      cause: `${setbackText(setback, asFlag)}${hint}\nNothing was saved.`,
    });
  }
  terminal.print(previewOf(account, checkup, terminal).join('\n'));
  const secrets = await save(entry, tokens, target);
  terminal.print(
    `Saved "${account.name}" in ${target.file}${secrets.map((file) => `\nIts secret is in ${file}`).join('')}`,
  );
  const training = trainingFolders(account, checkup);
  if (training.length > 0) {
    const key = `"spamFolders": ${JSON.stringify([...account.spamFolders, ...training])}`;
    terminal.print(printable(`It seems to have training folders. To learn what is in them as spam, add ${key}`));
  }
  terminal.print(`Next: ${terminal.invocation('sweep')}`);
}

function lacking(cause: string, remedy?: string): Failure {
  return new Failure('usage', { code: 'missing-option', cause, remedy });
}

/** These keys of the config are flags here. */
function asFlag(mention: Mention): string {
  if (!('key' in mention) || !['host', 'port', 'tls', 'ca', 'user'].includes(mention.key)) return mentionText(mention);
  return [`--${mention.key}`, mention.value].filter(Boolean).join(' ');
}
