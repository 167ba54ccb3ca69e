import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { Tokens } from '../../auth/grant.ts';
import { saveTokens } from '../../auth/tokens.ts';
import type { Account, Password } from '../../config/account.ts';
import { complete } from '../../config/complete.ts';
import { withAccount } from '../../config/edit.ts';
import type { Places } from '../../config/places.ts';
import { accountSchema, type Entry } from '../../config/schema.ts';
import { parseSource } from '../../config/syntax.ts';
import { changeConfig } from '../../store/config-file.ts';
import { scriptPath } from '../install.ts';
import { storingSecrets } from '../secret-files.ts';
import { accountOf, type Target } from './draft.ts';

/** Adds the account to the config as it is now, and gives the files that hold what was typed. */
export function save(entry: Entry, tokens: Tokens | undefined, places: Places): Promise<string[]> {
  return storingSecrets(places.file, (store) =>
    changeConfig(places, async (source, config) => {
      const target = { ...config, state: places.state };
      const account = accountOf(entry, target);
      const stored = async (
        secret: Password | undefined,
        ending: 'password' | 'client',
      ): Promise<Password | undefined> => (typeof secret === 'string' ? store(account.name, ending, secret) : secret);
      const password = await stored(entry.password, 'password');
      const oauth = entry.oauth && { ...entry.oauth, clientSecret: await stored(entry.oauth.clientSecret, 'client') };
      const saved = accountSchema.parse({ ...briefly(entry, account, target), password, oauth });
      if (account.oauth && tokens) await saveTokens({ ...account, oauth: account.oauth }, tokens);
      return withAccount(source.text ? source : parseSource(places.file, newConfig()), saved);
    }),
  );
}

/** Leaves out what the defaults or the provider's preset would give anyway. */
function briefly(entry: Entry, account: Account, target: Target): Entry {
  return (['port', 'tls', 'host', 'mode', 'name'] as const).reduce((kept, key) => {
    const { [key]: _, ...without } = kept;
    return isDeepStrictEqual(complete(without, target.defaults, target), account) ? without : kept;
  }, entry);
}

function newConfig(): string {
  const schema = join(dirname(scriptPath()), '..', 'accounts.schema.json');
  const $schema = existsSync(schema) ? pathToFileURL(schema).href : undefined;
  return `${JSON.stringify({ $schema, accounts: [] }, null, 2)}\n`;
}
