import { statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pageAddressOf } from '../../src/store/page-access.ts';
import { requireEncryption } from '../../src/web/server.ts';
import { runCli, startCli } from '../support/cli.ts';
import { freePort } from '../support/daemon.ts';
import { freshMailbox } from '../support/fixture.ts';
import { enter, send, startPage, startServing, tokenFile, tokenOf, until } from './site.ts';

const emptyMailbox = () => freshMailbox({ past: false });

test('a bookmark outlasts a restart, and --new-token ends it', async () => {
  const box = await emptyMailbox();
  const config = box.config();
  const { child, ended, home, cookie, link } = await startPage(config, 'web');
  child.kill();
  await ended;
  const statuses = async ({ origin }) => [
    (await send(origin + new URL(home).pathname, { headers: { cookie } })).status,
    (await send(`${origin}/${new URL(link).search}`)).status,
  ];
  const restarted = await startPage(config, 'web');
  expect(await statuses(restarted)).toEqual([200, 303]);
  expect(statSync(tokenFile(config)).mode & 0o777).toBe(0o600);
  const renewed = await startPage(config, 'web', '--new-token');
  expect([await statuses(renewed), await statuses(restarted)].flat()).toEqual([403, 403, 403, 403]);
  expect(await pageAddressOf(box.account)).toBeUndefined();

  writeFileSync(tokenFile(config), '\n');
  expect((await send(`${renewed.origin}/?token=`)).status).toBe(403);
});

test('the service prints its token only on a terminal, and "web" gives the link while it runs', async () => {
  const box = await emptyMailbox();
  const [config, port] = [box.config(), String(await freePort())];
  const { address, output } = await startServing(config, 'run', '--port', port);
  expect(output.stdout + output.stderr).not.toContain(tokenOf(config));
  expect(await pageAddressOf(box.account)).toBe(`http://127.0.0.1:${port}/`);
  const { status, stdout } = await runCli(['--config', config, 'web', '--port', port, '--new-token']);
  expect([status, stdout]).toEqual([0, `Review page: ${address}?token=${tokenOf(config)}\n`]);
  expect((await (await enter(/http\S+/.exec(stdout)[0])).get()).status).toBe(200);

  const beside = await startPage(config, 'web');
  await until(() => beside.output.stdout.includes(`too: ${address}?token=${tokenOf(config)}`));

  const nodeArgs = ['--import', 'data:text/javascript,process.stdout.isTTY=true'];
  const onTerminal = startCli(['--config', config, 'run', '--port', '0'], { nodeArgs });
  await until(() => onTerminal.output.stdout.includes(tokenOf(config)));
});

test('behind a proxy only its name and origin are served, and the metrics take a token of their own', async () => {
  const box = await emptyMailbox();
  const [config, port] = [box.config(), await freePort()];
  await startServing(config, 'web', '--listen', `127.0.0.1:${port}`, '--url', 'https://Mail.example.org');
  expect(await pageAddressOf(box.account)).toBe('https://mail.example.org/');
  const ask = (path, headers, method = 'GET') =>
    send(`http://127.0.0.1:${port}${path}`, { method, headers: { host: 'mail.example.org', ...headers } });
  const [token, metricsToken] = [tokenOf(config), tokenOf(config, 'metrics-token')];
  const { location } = (await ask(`/?token=${token}`)).headers;
  const cookie = `mailsweep=${token}`;
  const post = async (headers) => (await ask(`${location}spam`, { cookie, ...headers }, 'POST')).status;

  // Past the guards, there is no such message.
  expect(await post({ origin: 'https://mail.example.org' })).toBe(404);
  expect(await post({ origin: 'https://mail.example.org', host: `127.0.0.1:${port}` })).toBe(404);
  for (const origin of ['http://mail.example.org', 'https://mail.example.org:5001', 'https://other.example']) {
    expect(await post({ origin })).toBe(403);
  }
  expect((await ask(location, { cookie, host: 'other.example' })).status).toBe(403);

  for (const headers of [{}, { host: 'localhost' }, { cookie }, { authorization: `Bearer ${token}` }]) {
    expect((await ask('/metrics', headers)).status).toBe(401);
  }
  const authorization = `Bearer ${metricsToken}`;
  expect((await ask('/metrics', { authorization })).body).toContain('mailsweep_healthy');
  expect((await ask(location, { authorization, cookie: `mailsweep=${metricsToken}` })).status).toBe(403);
  expect(JSON.parse((await ask('/healthz', { host: 'localhost' })).body)).toMatchObject({ accounts: { new: 1 } });
});

test('an address beyond this machine is refused without an https --url', async () => {
  for (const host of ['0.0.0.0', '::', '192.0.2.1']) {
    expect(() => requireEncryption(host)).toThrow('--url');
    expect(() => requireEncryption(host, new URL('http://localhost'))).toThrow('--url');
    expect(() => requireEncryption(host, new URL('https://mail.example.org'))).not.toThrow();
  }
  expect(await runCli(['web', '--url', 'http://mail.example.org'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('https'),
  });
});
