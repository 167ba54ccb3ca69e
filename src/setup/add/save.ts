import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { writeFile } from 'atomically';
import type { Tokens } from '../../auth/grant.ts';
import { saveTokens } from '../../auth/tokens.ts';
import { Failure, messageOf } from '../../base/failure.ts';
import type { Account, Password } from '../../config/account.ts';
import { complete } from '../../config/complete.ts';
import { withAccount } from '../../config/edit.ts';
import { parseConfig } from '../../config/parse.ts';
import { fileNameOf } from '../../config/places.ts';
import { accountSchema, type Entry } from '../../config/schema.ts';
import { parseSource } from '../../config/syntax.ts';
import { withLock } from '../../store/lock.ts';
import { writePrivate } from '../../store/private-file.ts';
import { scriptPath } from '../install.ts';
import { accountOf, openTarget, type Target } from './draft.ts';

/** Adds the account to the config as it is now, and gives the files that hold what was typed. */
export function save(entry: Entry, tokens: Tokens | undefined, opened: Target): Promise<string[]> {
  return withLock(join(opened.state, '.config'), async () => {
    const target = await openTarget(opened);
    const account = accountOf(entry, target);
    const written: string[] = [];
    const toFile = async (secret: Password | undefined, ending: string) => {
      if (typeof secret !== 'string') return secret;
      const file = freeSecretFile(target, `${fileNameOf(account.name)}.${ending}`);
      written.push(join(dirname(target.file), file));
      await writePrivate(join(dirname(target.file), file), `${secret}\n`);
      return { file };
    };
    try {
      const password = await toFile(entry.password, 'password');
      const oauth = entry.oauth && { ...entry.oauth, clientSecret: await toFile(entry.oauth.clientSecret, 'client') };
      const saved = accountSchema.parse({ ...briefly(entry, account, target), password, oauth });
      const text = withAccount(parseSource(target.file, target.text ?? newConfig()), saved);
      await parseConfig(text, target);
      if (account.oauth && tokens) await saveTokens({ ...account, oauth: account.oauth }, tokens);
      // An existing file keeps its mode and owner, and a link to it stays a link.
      await (target.text === undefined ? writePrivate(target.file, text) : writeFile(target.file, text));
      return written;
    } catch (error) {
      await Promise.all(written.map((file) => rm(file, { force: true }).catch(() => {})));
      if (error instanceof Failure) throw error;
      const cause = `cannot save ${target.file} (${messageOf(error)})`;
      throw new Failure('permanent', { code: 'not-saved', cause, remedy: 'Name another with --config' });
    }
  });
}

/** Leaves out what the defaults or the provider's preset would give anyway. */
function briefly(entry: Entry, account: Account, target: Target): Entry {
  return (['port', 'tls', 'host', 'mode', 'name'] as const).reduce((kept, key) => {
    const { [key]: _, ...without } = kept;
    return isDeepStrictEqual(complete(without, target.defaults, target), account) ? without : kept;
  }, entry);
}

/** A file that is there may belong to an account that has since been renamed. */
function freeSecretFile(target: Target, name: string): string {
  for (let number = 1; ; number++) {
    const file = `secrets/${name}${number > 1 ? `.${number}` : ''}`;
    if (!existsSync(join(dirname(target.file), file))) return file;
  }
}

function newConfig(): string {
  const schema = join(dirname(scriptPath()), '..', 'accounts.schema.json');
  const $schema = existsSync(schema) ? pathToFileURL(schema).href : undefined;
  return `${JSON.stringify({ $schema, accounts: [] }, null, 2)}\n`;
}
