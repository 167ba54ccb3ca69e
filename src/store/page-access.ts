import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import type { Account } from '../config/account.ts';
import { type Format, openJson } from './json-file.ts';
import { openStateDir, type StateDir } from './state-dir.ts';

/** Each is a file of that name with nothing else in it, which a monitor can be pointed at. */
export type TokenName = 'token' | 'metrics-token';

/** The page that was last started to stay: by `run --web` on a fixed port, or with `--url`. */
const LastingPage = z.object({ address: z.optional(z.string()), port: z.number(), pid: z.number() });
type LastingPage = z.infer<typeof LastingPage>;

const LASTING_PAGE: Format<LastingPage> = {
  name: 'address.json',
  version: 1,
  schema: LastingPage,
  empty: () => ({ port: 0, pid: 0 }),
  failIfCorrupt: false,
};

/** Beside the accounts' folders, none of which is hidden. */
export function pageDirOf({ stateDir }: Pick<Account, 'stateDir'>): StateDir {
  return openStateDir(join(dirname(stateDir), '.review-page'));
}

/** A file that is missing, empty or cut short holds no token, and so admits nobody. */
export async function readToken(dir: StateDir, name: TokenName): Promise<string | undefined> {
  return /^[\w-]{48,}$/.exec((await dir.read(name))?.trim() ?? '')?.[0];
}

/** Makes the token if there is none. It is always written, which also mends the mode of a restored file. */
export async function ensureToken(dir: StateDir, name: TokenName, renew = false): Promise<string> {
  const token = (!renew && (await readToken(dir, name))) || randomBytes(24).toString('hex');
  await dir.write(name, `${token}\n`);
  return token;
}

export async function readLastingPage(dir: StateDir): Promise<LastingPage> {
  return (await openJson(dir, LASTING_PAGE)).data;
}

export async function recordLastingPage(dir: StateDir, address: string, port: number): Promise<void> {
  const file = await openJson(dir, LASTING_PAGE);
  Object.assign(file.data, { address, port, pid: process.pid });
  await file.save();
}

/** Where the review page stays, if it does: it ends in a slash, and holds no token. */
export async function pageAddressOf(account: Pick<Account, 'stateDir'>): Promise<string | undefined> {
  return (await readLastingPage(pageDirOf(account))).address;
}
