import { guardLogin } from '../../auth/refusals.ts';
import { codeOf } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import type { Account, Config } from '../../config/account.ts';
import { selectAccounts } from '../../config/load.ts';
import { pageDirOf, readLastingPage, recordLastingPage } from '../../store/page-access.ts';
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
    if (isTTY || !site.inService) print(`Review page: ${page.link}`);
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

/** The link of the page that a service is serving on the port that was asked for, if one is. */
async function linkOfService(options: ServeOptions): Promise<string | undefined> {
  const { address, port, pid } = await readLastingPage(options.dir);
  if (!address || port !== options.port || !isRunning(pid) || (options.url?.href ?? address) !== address) return;
  return linkOf(address, await ensureTokens(options));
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
  let page: ReviewServer;
  try {
    page = await openPage({ config, sweepNow, inService: false }, options);
  } catch (error) {
    const link = codeOf(error) === 'port-in-use' && (await linkOfService(serveOptionsOf(await config(), options)));
    if (!link) throw error;
    print(`Review page: ${link}`);
    if (process.stdout.isTTY) print(`${LINK_WARNING} Another mailsweep serves it.`);
    return true;
  }
  await stopping;
  page.close();
  exitSoon();
  return true;
};
