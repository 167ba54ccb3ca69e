import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { afterASweep } from '../review/desk.ts';
import { runCli } from '../support/cli.ts';
import { freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { writeConfig } from '../support/mailbox.ts';
import { about, send, siteFor, startPage, until } from './site.ts';

test('run --web corrects mail beside the service, follows the config and keeps the token out of the log', async () => {
  const { box, spam } = await afterASweep();
  const { child, ended, get, post, link } = await startPage(box.config(), 'run', '--web', '--verbose');
  expect((await post(`not-spam${about(box, spam)}`)).status).toBe(200);
  expect(await box.owner.where(spam)).toEqual(['INBOX']);
  writeConfig(box, await freshMailbox({ past: false, settings: { name: 'newcomer' } }));
  await until(async () => (await get()).body.includes('newcomer'));
  child.kill('SIGTERM');
  const { status, stdout, stderr } = await ended;
  expect(status).toBe(0);
  expect(stderr).toContain('"msg":"stopped"');
  expect(stdout + stderr).not.toContain(new URL(link).searchParams.get('token'));
});

test('web sweeps nothing, and tells a broken config to the owner but not to a monitor', async () => {
  const box = await freshMailbox({ past: false });
  const config = box.config();
  const { child, ended, get, origin } = await startPage(config, 'web');
  expect((await get()).body).toContain('Not swept yet');
  expect(box.proxy.sent(/./)).toEqual([]);
  writeFileSync(config, '{ "accounts": [');
  expect(await get()).toMatchObject({ status: 500, body: expect.stringContaining('accounts.json') });
  expect(await send(`${origin}/healthz`)).toMatchObject({ status: 503, body: expect.not.stringContaining('.json') });
  child.kill('SIGINT');
  expect((await ended).status).toBe(0);
});

test('a port that is in use, or is no port, is refused before any sweep', async () => {
  const box = await freshMailbox({ past: false });
  const { port } = new URL((await siteFor(box)).origin);
  const cli = (...args) => runCli(['--config', box.config(), ...args]);
  expect(await cli('run', '--port', port)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/in use.*--port/),
  });
  expect(await cli('web', '--port', '70000')).toMatchObject({ status: 2, stderr: expect.stringContaining('65535') });
  expect(box.proxy.sent(/./)).toEqual([]);
});

test('a monitor gets counts without the token, and no mail, address or error', async () => {
  const { box, spam } = await afterASweep();
  const other = await sweptMailbox({ past: false, settings: { name: 'bea@example.org' } });
  const { origin } = await siteFor(box, other);
  expect(await send(`${origin}/healthz`)).toMatchObject({ status: 200 });
  other.settings.password = 'not-this-one';
  await other.sweep();

  const [health, metrics] = [await send(`${origin}/healthz`), await send(`${origin}/metrics`)];
  expect([health.status, JSON.parse(health.body)]).toEqual([503, { ok: false, accounts: { ok: 1, failing: 1 } }]);
  expect(metrics.body.split('\n')).toEqual(
    expect.arrayContaining([
      'mailsweep_sweeps_total{account="test"} 2',
      'mailsweep_moves_total{account="test"} 2',
      'mailsweep_lessons{account="test",label="spam"} 40',
      'mailsweep_sweep_failures_total{account="unnamed@2"} 1',
      'mailsweep_healthy{account="unnamed@2"} 0',
    ]),
  );
  const success = /last_success_timestamp_seconds\{account="test"\} (.*)/.exec(metrics.body)[1];
  expect(Number(success)).toBeCloseTo(Date.now() / 1000, -3);
  for (const secret of [spam.from, spam.subject, 'example.org', 'password']) expect(metrics.body).not.toContain(secret);
});

test('sweep, and run without --web, load nothing of the page', () => {
  const folder = dirname(inject('cli'));
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const loadedBy = (command) => {
    const files = new Set(['mailsweep.js', new RegExp(`\\./(${command}-\\w+\\.js)`).exec(read('mailsweep.js'))[1]]);
    for (const file of files)
      for (const [, next] of read(file).matchAll(/(?:from|import)\s*"\.\/(.*?)"/g)) files.add(next);
    return [...files].map(read).join('\n');
  };
  const page = /from\s*"(hono|@hono|prom-client)/;
  expect(['sweep', 'run', 'web'].map((command) => page.test(loadedBy(command)))).toEqual([false, false, true]);
});
