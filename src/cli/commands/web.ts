import { guardLogin } from '../../auth/refusals.ts';
import { codeOf } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Account, Config } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { pageDirOf, readLastingPage, recordLastingPage } from '../../store/page-access.ts';
import type { StateDir } from '../../store/state-dir.ts';
import { sweepAccount } from '../../sweep/account.ts';
import type { Site } from '../../web/app.ts';
import { isBehindProxy } from '../../web/guard.ts';
import { ensureTokens, linkOf, type ReviewServer, type ServeOptions, serve } from '../../web/server.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { exitSoon, toldToStop } from '../signals.ts';
import { print } from '../terminal/output.ts';

const LINK_WARNING = 'Whoever has this link can read and move your mail.';

export interface PageOptions {
  port: number;
  listen?: { host: string; port?: number };
  url?: URL;
  newToken?: boolean;
}

function serveOptionsOf({ accounts: [first] }: Config, { port, listen, url, newToken }: PageOptions): ServeOptions {
  if (!first) throw new Error('a config lists at least one account');
  return { dir: pageDirOf(first), host: listen?.host, port: listen?.port ?? port, url, newToken };
}

/** A service's output is kept by its journal, so there the token is printed only on a terminal. */
export async function openPage(site: Site, options: PageOptions): Promise<ReviewServer> {
  const serveOptions = serveOptionsOf(await site.config(), options);
  const { dir, url } = serveOptions;
  const page = await serve(site, serveOptions);
  try {
    if (url || (site.inService && serveOptions.port !== 0)) await recordLastingPage(dir, page.address, page.port);
  } catch (error) {
    page.close();
    throw error;
  }
  void page.ready.then(() => {
    const { isTTY } = process.stdout;
    if (isTTY || !site.inService) print(`Review page: ${linkOf(page.address, page.token)}`);
    else print(`Review page: ${page.address} ("mailsweep web" prints the link that admits a browser)`);
    if (isBehindProxy(url)) print(printable(`/metrics takes the token in ${dir.pathOf('metrics-token')}`));
    if (isTTY) print(`${LINK_WARNING} Ctrl-C stops the page.`);
  });
  return page;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The page that another mailsweep was started to keep serving, if that is still running. */
async function otherPage(dir: StateDir): Promise<{ address: string; port: number } | undefined> {
  const { address, port, pid } = await readLastingPage(dir);
  return address && pid !== process.pid && isRunning(pid) ? { address, port } : undefined;
}

export const action: Action<PageOptions> = async (names, options) => {
  const stopping = toldToStop();
  const config = async (): Promise<Config> => {
    const whole = await openConfig(options);
    return { ...whole, accounts: selectAccounts(whole, names) };
  };
  const sweepNow = async (account: Account): Promise<void> => {
    const guard = await guardLogin(account, (await config()).file);
    await guard.note((await sweepAccount(account)).failure);
  };
  const serveOptions = serveOptionsOf(await config(), options);
  const other = await otherPage(serveOptions.dir);
  let page: ReviewServer;
  try {
    page = await openPage({ config, sweepNow, inService: false }, options);
  } catch (error) {
    const isSame = other?.port === serveOptions.port && (options.url?.href ?? other.address) === other.address;
    if (codeOf(error) !== 'port-in-use' || !isSame) throw error;
    print(`Review page: ${linkOf(other.address, await ensureTokens(serveOptions))}`);
    if (process.stdout.isTTY) print(`${LINK_WARNING} Another mailsweep serves it.`);
    return true;
  }
  await Promise.race([page.ready, stopping]);
  if (other && other.address !== page.address)
    print(`Another mailsweep serves it too: ${linkOf(other.address, page.token)}`);
  await stopping;
  page.close();
  exitSoon();
  return true;
};
