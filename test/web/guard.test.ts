import { expect, test } from 'vitest';
import { afterASweep } from '../review/desk.ts';
import { freshMailbox } from '../support/fixture.ts';
import { about, send, siteFor } from './site.ts';

const emptySite = async () => siteFor(await freshMailbox({ past: false }));

test('without the token, or with that of another installation, nothing is shown or moved', async () => {
  const { box, spam } = await afterASweep();
  const { home, origin, link } = await siteFor(box);
  const other = await siteFor(box);
  const pages = ['', 'history', 'accounts', `message${about(box, spam)}`].map((path) => home + path);
  const wrongLinks = ['/', '/?token=', `/${new URL(other.link).search}`].map((path) => origin + path);
  for (const headers of [{}, { cookie: 'mailsweep=' }, { cookie: other.cookie }]) {
    const answers = await Promise.all([
      ...[...pages, ...wrongLinks, link.slice(0, -1)].map((url) => send(url, { headers })),
      send(`${home}not-spam${about(box, spam)}`, { method: 'POST', headers: { ...headers, origin } }),
    ]);
    for (const { status, headers, body } of answers) {
      expect([status, headers['set-cookie']]).toEqual([403, undefined]);
      for (const secret of [spam.from, new URL(home).pathname]) expect(body).not.toContain(secret);
    }
  }
  expect(await box.owner.where(spam)).toEqual([box.junk]);
});

test('even with the cookie, only a POST from the page itself moves mail', async () => {
  const { box, spam } = await afterASweep();
  const { home, cookie, origin, get, post } = await siteFor(box);
  const path = `not-spam${about(box, spam)}`;
  for (const from of ['https://other.example', 'http://127.0.0.1:1', `${origin}.other.example`, 'null']) {
    const headers = { cookie, origin: from };
    expect((await send(home + path, { method: 'POST', headers })).status).toBe(403);
    expect((await send(home, { headers })).status).toBe(403);
  }
  expect((await send(home + path, { method: 'POST', headers: { cookie } })).status).toBe(403);
  expect((await get(path)).status).toBe(404);
  expect((await post(`not-spam-or-so${about(box, spam)}`)).status).toBe(404);
  expect(await box.owner.where(spam)).toEqual([box.junk]);
  expect((await post(path)).status).toBe(200);
  expect(await box.owner.where(spam)).toEqual(['INBOX']);
});

test('a foreign Host is refused everywhere, and a loopback name on any port is served', async () => {
  const { home, link, origin, cookie } = await emptySite();
  for (const host of ['other.example', 'localhost.other.example:7726', '127.0.0.1.other.example']) {
    for (const url of [home, link, `${origin}/metrics`, `${origin}/healthz`]) {
      expect((await send(url, { headers: { cookie, host } })).status).toBe(403);
    }
  }
  for (const host of ['localhost:9000', '127.0.0.1:9000', '[::1]:9000', 'localhost']) {
    expect((await send(home, { headers: { cookie, host, origin: `http://${host}` } })).status).toBe(200);
  }
});

test('every answer forbids inline code, frames and caching', async () => {
  const { get, origin, link } = await emptySite();
  for (const { headers } of await Promise.all([get(), get('nowhere'), get('message'), send(origin), send(link)])) {
    expect(headers['content-security-policy']).toMatch(/^default-src 'none';.*frame-ancestors 'none'/);
    expect(headers['content-security-policy']).not.toMatch(/unsafe|\*|http/);
    expect(headers['cache-control']).toBe('no-store');
  }
});
