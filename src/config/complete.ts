import { dirname, join } from 'node:path';
import type { Account, OAuth, Password } from './account.ts';
import { isLoopback } from './loopback.ts';
import { absolute, fileNameOf, type Places, withHome } from './places.ts';
import { type Provider, providerOf } from './providers.ts';
import { DEFAULT_SCHEDULE } from './schedule.ts';
import type { Entry } from './schema.ts';

/** Even with every character escaped, such a name fits in a file name. */
const MAX_NAME_LENGTH = 72;

/** Why an entry is not a whole account. */
export interface Gap {
  key: keyof Entry;
  words: string;
}

/** Makes an account from its entry, the file's defaults and its provider's presets, in that order. */
export function complete(entry: Entry, defaults: Entry, places: Places): Account | Gap {
  const given = { ...defaults, ...entry };
  const { user } = given;
  if (!user) return { key: 'user', words: 'is missing: give the name that you log in with, usually your address' };
  const name = given.name ?? user;
  if (name.length > MAX_NAME_LENGTH) return { key: 'name', words: `must be at most ${MAX_NAME_LENGTH} characters` };

  const provider = providerOf({ user, host: given.host });
  const host = given.host ?? provider?.host;
  if (!host) return { key: 'host', words: 'is missing: name the IMAP server, or let "mailsweep add" look for it' };
  const tls = given.tls ?? provider?.tls ?? 'implicit';
  if (tls === 'none' && !isLoopback(host)) {
    return { key: 'tls', words: 'may be "none" only for a server on this machine: use "implicit" or "starttls"' };
  }

  // An account's own way to log in replaces that of the defaults.
  const { password, oauth } = entry.password || entry.oauth ? entry : defaults;
  if (password && oauth) return { key: 'password', words: 'cannot be used together with "oauth": keep one' };
  if (!oauth && provider && !provider.passwordAdvice) {
    return { key: 'oauth', words: `is missing: ${provider.name} takes no passwords, so give { "clientId": "…" }` };
  }
  if (!password && !oauth) return { key: 'password', words: 'is missing: give one, such as { "file": "PATH" }' };
  const folder = dirname(places.file);
  const signIn = oauth && completeOAuth(oauth, provider, folder, join(places.state, '.tokens'));
  if (signIn && 'words' in signIn) return signIn;

  const joined = (key: 'allow' | 'block' | 'sweepFolders' | 'ignoreFolders' | 'spamFolders') => [
    ...new Set([...(defaults[key] ?? []), ...(entry[key] ?? [])]),
  ];
  return {
    schedule: DEFAULT_SCHEDULE,
    mode: 'move',
    classifier: 'fusion',
    caution: 'normal',
    rescueJunk: false,
    timeoutSeconds: 60,
    ...given,
    name,
    user,
    host,
    tls,
    port: given.port ?? provider?.port ?? (tls === 'implicit' ? 993 : 143),
    ca: given.ca && absolute(given.ca, folder),
    pretrain: given.pretrain && absolute(given.pretrain, folder),
    password: password && anchored(password, folder),
    oauth: signIn,
    sweepFolders: joined('sweepFolders'),
    ignoreFolders: joined('ignoreFolders'),
    spamFolders: joined('spamFolders'),
    sharesWith: [],
    allow: joined('allow'),
    block: joined('block'),
    stateDir: join(places.state, fileNameOf(name)),
  };
}

function completeOAuth(
  given: NonNullable<Entry['oauth']>,
  provider: Provider | undefined,
  folder: string,
  tokenDir: string,
): OAuth | Gap {
  const { tokenEndpoint, scope } = { ...provider?.oauth, ...given };
  const { deviceEndpoint, authorizationEndpoint } =
    given.deviceEndpoint || given.authorizationEndpoint ? given : (provider?.oauth ?? given);
  if (!tokenEndpoint || !deviceEndpoint === !authorizationEndpoint) {
    return { key: 'oauth', words: 'needs "tokenEndpoint", and either "deviceEndpoint" or "authorizationEndpoint"' };
  }
  return {
    clientId: given.clientId,
    clientSecret: given.clientSecret && anchored(given.clientSecret, folder),
    deviceEndpoint,
    authorizationEndpoint,
    tokenEndpoint,
    scope,
    tokenDir,
  };
}

/** Makes a secret independent of the folder that mailsweep is started in. */
function anchored(secret: Password, folder: string): Password {
  if (typeof secret === 'string' || 'env' in secret) return secret;
  return 'file' in secret
    ? { file: absolute(secret.file, folder) }
    : { command: secret.command.map(withHome), cwd: folder };
}
