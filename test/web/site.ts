import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { identityOf } from '../../src/mail/identity.ts';
import { serve } from '../../src/web/server.ts';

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
  const server = await serve(async () => boxes.map(({ account }) => account), 0);
  onTestFinished(() => server.close());
  return enter(server.link);
}

export const about = (box, { raw }) => `?${new URLSearchParams({ account: box.account.name, id: identityOf(raw) })}`;

/** The subjects that a page lists, in order. */
export const subjectsIn = (body) =>
  Array.from(body.matchAll(/class="subject".*?<bdi>(.*?)</g), ([, subject]) => subject);
