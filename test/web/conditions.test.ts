import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { send, siteFor, startPage, textOf, until } from './site.ts';

/** A service whose account has been refused a password that comes from a command, which has been mended since. */
async function waitingService() {
  const box = await sweptMailbox({ past: { ham: 0, spam: 0 } });
  const file = join(box.folder, 'secret');
  writeFileSync(file, 'not-this-one');
  box.settings.password = { command: ['cat', file] };
  const config = box.config();
  const site = await startPage(config, 'run');
  await until(async () => /Failing.*tries again in 1\d minutes, at \d\d:\d\d/s.test(textOf(await site.get())));
  writeFileSync(file, box.user.password);
  return { ...site, box, cli: (...args) => runCli(['--config', config, ...args]) };
}

test('a failing account says when the next try is, and a button tries now', async () => {
  const { get, post, cli } = await waitingService();
  expect((await cli('status')).stdout).toMatch(/tries again in 1\d minutes/);
  expect((await post('sweep?account=test')).status).toBe(303);
  expect(textOf(await get())).not.toMatch(/Failing|tries again/);
});

test('a sweep by hand ends the wait of the service', async () => {
  const { cli, output } = await waitingService();
  await cli('check');
  expect(await cli('sweep')).toMatchObject({ status: 0 });
  await until(() => output.stderr.includes('"msg":"swept"'));
});

test('the service never tells its owner to start it, and the page alone can sweep', async () => {
  const box = await freshMailbox({ past: false });
  box.proxy.stall(/^(LOGIN|AUTHENTICATE)/);
  const service = await startPage(box.config(), 'run');
  expect(textOf(await service.get())).toMatch(/Not swept yet\s+The service is sweeping it/);
  service.child.kill();
  await service.ended;
  const { get, post } = await startPage(box.config(), 'web');
  await post('sweep?account=test');
  expect(textOf(await get())).toContain('last sweep just now');
});

test.each(['ledger.json', 'history.json', 'lessons.json'])(
  'the page, a monitor and status agree on a damaged %s',
  async (name) => {
    const box = await sweptMailbox({ past: { ham: 3, spam: 0 } });
    const { get, origin } = await siteFor(box);
    expect((await send(`${origin}/healthz`)).status).toBe(200);
    writeFileSync(join(box.account.stateDir, name), '{"version":1,"ev');
    const said = expect.stringMatching(new RegExp(`failing.*${name} is damaged`, 'is'));
    expect(textOf(await get())).toEqual(said);
    expect((await send(`${origin}/healthz`)).status).toBe(503);
    expect(await runCli(['--config', box.config(), 'status'])).toMatchObject({ status: 1, stdout: said });
  },
);

test('the sweeps of a braked account are no failures', async () => {
  const box = await sweptMailbox();
  const spam = Array.from({ length: 6 }, () => box.post.spam());
  await box.owner.deliver(spam);
  await box.sweep();
  for (const message of spam) await box.owner.drag(message, 'INBOX');
  await box.sweep();
  const { get, origin } = await siteFor(box);
  expect(textOf(await get('accounts'))).toMatch(/Braked.*3 sweeps in all(?!,)/s);
  expect((await send(`${origin}/metrics`)).body).toContain('mailsweep_sweep_failures_total{account="test"} 0');
});
