import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { identityOf } from '../../src/mail/identity.ts';
import { openStateDir } from '../../src/store/state-dir.ts';
import { linkOf, serve } from '../../src/web/server.ts';
import { scratchFolder, startCli } from '../support/cli.ts';

/** One request with exactly these headers, which `fetch` would not allow. */
export async function send(url, { method = 'GET', headers = {} } = {}) {
  const [response] = await once(request(url, { method, headers, agent: false }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** Opens the link as a browser would. `get` and `post` then carry the cookie. */
export async function enter(link) {
  const { origin } = new URL(link);
  const { headers } = await send(link);
  const cookie = headers['set-cookie'][0].split(';')[0];
  const home = origin + headers.location;
  return {
    link,
    origin,
    home,
    cookie,
    get: (path = '') => send(home + path, { headers: { cookie } }),
    post: (path) => send(home + path, { method: 'POST', headers: { cookie, origin } }),
  };
}

/** The review page of these mailboxes, served by this process for as long as the running test lasts. */
export async function siteFor(...boxes) {
  const config = async () => ({ file: boxes[0].config?.(), accounts: boxes.map(({ account }) => account) });
  const server = await serve({ config, inService: false }, { dir: openStateDir(scratchFolder()), port: 0 });
  onTestFinished(() => server.close());
  return enter(linkOf(server.address, server.token));
}

export const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 50 });

export const tokenFile = (config, name = 'token') => join(dirname(config), 'state', '.review-page', name);
export const tokenOf = (config, name) => readFileSync(tokenFile(config, name), 'utf8').trim();

/** Starts a command that serves the page, and gives the address that it prints. */
export async function startServing(config, ...args) {
  const cli = startCli(['--config', config, ...args]);
  const [, address] = await until(() => cli.output.stdout.match(/Review page: ([^\s?]+).*\n/));
  return { ...cli, address };
}

/** The same on a free port, and entered. */
export async function startPage(config, ...args) {
  const cli = await startServing(config, ...args, '--port', '0');
  return { ...cli, ...(await enter(`${cli.address}?token=${tokenOf(config)}`)) };
}

export const about = (box, { raw }) => `?${new URLSearchParams({ account: box.account.name, id: identityOf(raw) })}`;

/** The subjects that a page lists, in order. */
export const subjectsIn = (body) =>
  Array.from(body.matchAll(/class="subject".*?<bdi>(.*?)</g), ([, subject]) => subject);

export const textOf = ({ body }) => body.replace(/<[^>]+>/g, '');
