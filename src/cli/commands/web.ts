import { selectAccounts } from '../../config/load.ts';
import type { Accounts } from '../../web/app.ts';
import { type ReviewServer, serve } from '../../web/server.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { exitSoon, toldToStop } from '../signals.ts';
import { print } from '../terminal/output.ts';

/** The link holds the token, so it goes to standard output and never into the log. */
export async function openPage(accounts: Accounts, port: number): Promise<ReviewServer> {
  const server = await serve(accounts, port);
  print(`Review page: ${server.link}`);
  return server;
}

export const action: Action<{ port: number }> = async (names, options) => {
  const stopping = toldToStop();
  const accounts: Accounts = async () => selectAccounts(await openConfig(options), names);
  // A mistake in the config is told here rather than in the browser.
  await accounts();
  const page = await openPage(accounts, options.port);
  if (process.stdout.isTTY) print('Whoever has this link can read and move your mail. Ctrl-C stops the page.');
  await stopping;
  page.close();
  exitSoon();
  return true;
};
