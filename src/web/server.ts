import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { codeOf, Failure, messageOf } from '../base/failure.ts';
import { type Accounts, createApp } from './app.ts';
import { newKeys } from './guard.ts';

const LOOPBACK = '127.0.0.1';

export interface ReviewServer {
  /** Opening it admits a browser. */
  link: string;
  close(): void;
}

export async function serve(accounts: Accounts, port: number): Promise<ReviewServer> {
  const keys = newKeys();
  // OAuth requests in the same process need the real Request and Response.
  const server = createServer(getRequestListener(createApp(accounts, keys).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    const why = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new Failure('permanent', {
      code: 'cannot-listen',
      cause: `cannot serve the review page on port ${port}: ${why}`,
      remedy: 'Choose another with --port',
    });
  });
  return {
    link: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${keys.token}`,
    close: () => server.close().closeAllConnections(),
  };
}
