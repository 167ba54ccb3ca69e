import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { codeOf, Failure, type Fault, messageOf } from '../base/failure.ts';
import { SECOND } from '../base/time.ts';
import { isLoopback } from '../config/loopback.ts';
import { ensureToken } from '../store/page-access.ts';
import { createApp, type Site } from './app.ts';
import { type Access, isBehindProxy } from './guard.ts';
import { RecordCache } from './records.ts';

/** State that has changed is read this often, so that a request seldom has to. */
const REFRESH_MS = 15 * SECOND;

export interface ServeOptions extends Access {
  host?: string;
  port: number;
  newToken?: boolean;
}

export interface ReviewServer {
  /** It holds no token. */
  address: string;
  token: string;
  port: number;
  /** Resolves when every account's state has been read. */
  ready: Promise<unknown>;
  close(): void;
}

export function requireEncryption(host: string, url?: URL): void {
  if (!isLoopback(host) && !isBehindProxy(url)) {
    throw new Failure('usage', {
      code: 'needs-https',
      cause: `on ${host}, your mail and the page's token would cross the network unencrypted`,
      remedy: 'Put a TLS proxy in front of the page, and give its https address with --url',
    });
  }
}

function listenFault(error: unknown, host: string, port: number): Fault {
  const inUse = codeOf(error) === 'EADDRINUSE';
  if (inUse || codeOf(error) === 'EACCES') {
    const cause = `cannot serve the review page on port ${port}: ${inUse ? 'it is in use' : 'permission denied'}`;
    return { code: inUse ? 'port-in-use' : 'port-denied', cause, remedy: 'Choose another with --port' };
  }
  const cause = `cannot serve the review page on ${host}: ${messageOf(error)}`;
  return { code: 'cannot-listen', cause, remedy: 'Give --listen an address of this machine' };
}

/** Makes the tokens that are missing, or renews them all. Gives the page's. */
export async function ensureTokens({ dir, newToken }: ServeOptions): Promise<string> {
  await ensureToken(dir, 'metrics-token', newToken);
  return ensureToken(dir, 'token', newToken);
}

/** Opening it admits a browser. */
export const linkOf = (address: string, token: string): string => `${address}?token=${token}`;

export async function serve(site: Site, options: ServeOptions): Promise<ReviewServer> {
  const { host = '127.0.0.1', url } = options;
  requireEncryption(host, url);
  const records = new RecordCache();
  // OAuth requests in the same process need the real Request and Response.
  const server = createServer(
    getRequestListener(createApp(site, options, records).fetch, { overrideGlobalObjects: false }),
  );
  await once(server.listen(options.port, host), 'listening').catch((error: unknown) => {
    throw new Failure('permanent', listenFault(error, host, options.port));
  });
  // Trouble with the config is told to whoever asks for a page.
  const refresh = (): Promise<unknown> =>
    site
      .config()
      .then(({ accounts }) => records.overviewsOf(accounts))
      .catch(() => {});
  const refreshing = setInterval(refresh, REFRESH_MS);
  const close = (): void => {
    clearInterval(refreshing);
    server.close().closeAllConnections();
  };
  const token = await ensureTokens(options).catch((error: unknown) => {
    close();
    throw error;
  });
  const { port } = server.address() as AddressInfo;
  const address = url?.href ?? `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`;
  return { address, token, port, ready: refresh(), close };
}
