import { parseArgsStringToArgv } from 'string-argv';
import { pipedPassword } from '../../auth/secret.ts';
import { Failure } from '../../base/failure.ts';
import { absolute } from '../../config/places.ts';
import { accountSchema, type Entry } from '../../config/schema.ts';
import { objectionTo, splitServer } from './draft.ts';

type TextFlag =
  | 'name'
  | 'user'
  | 'host'
  | 'port'
  | 'tls'
  | 'ca'
  | 'junkFolder'
  | 'mode'
  | 'password'
  | 'passwordEnv'
  | 'passwordFile'
  | 'passwordCommand'
  | 'clientId'
  | 'clientSecretFile'
  | 'deviceEndpoint'
  | 'authorizationEndpoint'
  | 'tokenEndpoint'
  | 'scope';

export type AddFlags = Partial<
  Record<TextFlag, string> & Record<'passwordStdin' | 'yes', boolean> & { spamFolder: string[] }
>;

export const PASSWORD_FLAGS = '--password-stdin, --password-file, --password-env or --password-command';

/** As much of an account as the command line gives. */
export async function entryOf(address: string | undefined, flags: AddFlags): Promise<Entry> {
  const { name, junkFolder, mode } = flags;
  const server = flags.host === undefined ? undefined : splitServer(flags.host);
  const keys = {
    name: name ?? (flags.user === undefined ? undefined : address),
    user: flags.user ?? address,
    host: server?.host,
    port: flags.port ?? server?.port,
    tls: flags.tls ?? server?.tls,
    ca: flags.ca && absolute(flags.ca, '.'),
    password: await passwordOf(flags),
    oauth: oauthOf(flags),
    junkFolder,
    spamFolders: flags.spamFolder,
    mode,
  };
  const objection = objectionTo(keys);
  if (objection) {
    const flag = objection.key
      .replace(/^oauth\.|s?\.\d+$/g, '')
      .replace(/\.|(?=[A-Z])/g, '-')
      .toLowerCase();
    const words =
      flag === 'host' ? 'must be a host name such as "imap.example.org"; the port goes in --port' : objection.words;
    throw new Failure('usage', { code: 'bad-option', cause: `--${flag} ${words}` });
  }
  return Object.fromEntries(Object.entries(accountSchema.parse(keys)).filter(([, value]) => value !== undefined));
}

async function passwordOf(flags: AddFlags): Promise<Entry['password']> {
  const { passwordEnv: env, passwordFile: file, passwordCommand: command } = flags;
  if (flags.password !== undefined) {
    const remedy = `Type the password when asked, or use ${PASSWORD_FLAGS}`;
    throw new Failure('usage', { code: 'bad-option', cause: 'other users can see a command line', remedy });
  }
  if (env !== undefined) return { env };
  if (file !== undefined) return { file: absolute(file, '.') };
  if (command !== undefined) {
    const [program, ...args] = parseArgsStringToArgv(command);
    // It will run in the config's folder, not here.
    return { command: program ? [program.includes('/') ? absolute(program, '.') : program, ...args] : [] };
  }
  // On a terminal the wizard asks, and hides what is typed.
  return flags.passwordStdin && !process.stdin.isTTY ? pipedPassword() : undefined;
}

function oauthOf(flags: AddFlags): object | undefined {
  const { clientId, clientSecretFile, deviceEndpoint, authorizationEndpoint, tokenEndpoint, scope } = flags;
  const clientSecret = clientSecretFile && { file: absolute(clientSecretFile, '.') };
  const oauth = { clientId, clientSecret, deviceEndpoint, authorizationEndpoint, tokenEndpoint, scope };
  return Object.values(oauth).some((value) => value !== undefined) ? oauth : undefined;
}
