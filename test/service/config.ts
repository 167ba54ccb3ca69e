import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { expectIn, several, TRANSFER } from '../scenarios/steps.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { writeConfig } from '../support/mailbox.ts';
import { LOGIN, NEVER, test, until } from './stage.ts';

const untilReloads = (service, count) => until(() => service.logged('config reloaded').length >= count);

describeOnDovecot.concurrent('a changed config', () => {
  test('adds, changes and removes accounts, and leaves the others connected', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const added = await stage.fresh({ settings: { name: 'added', schedule: NEVER } });
    const service = await stage.watching(box);
    box.proxy.clearRecord();
    writeConfig(box, added);
    await until(() => added.proxy.sent(/^IDLE/).length > 0);
    expect(box.proxy.sent(LOGIN)).toEqual([]);

    const blocked = box.post.ham();
    box.settings.block = [blocked.from];
    writeConfig(box);
    await untilReloads(service, 2);
    await until(() => added.proxy.links.size === 0);
    await box.owner.deliver(blocked);
    expect(await service.untilLogged('moved')).toMatchObject({ rule: 'block' });
  });

  test('that is bad or missing leaves the old one in use until it is mended', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const service = await stage.watching(box);
    const file = writeConfig({ ...box, settings: { ...box.settings, shedule: NEVER } });
    expect((await service.untilLogged('old one stays')).error).toContain('shedule');
    rmSync(file);
    await until(() => service.logged('old one stays').length > 1);
    await box.owner.deliver(box.post.spam());
    await service.untilLogged('moved');
    box.config();
    await untilReloads(service, 1);
  });

  test.for(['run', 'run test'])('that has lost its only account stops sweeping it (%s)', async (command, { stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const file = box.config();
    const service = stage.start(file, command.split(' '));
    await until(() => box.proxy.sent(/^IDLE/).length > 0);
    const others = command === 'run' ? [] : [{ ...box.settings, name: 'other', user: 'other' }];
    writeFileSync(file, JSON.stringify({ accounts: others }));
    expect(await service.untilLogged('config reloaded')).toMatchObject({ accounts: 0 });
    await until(() => box.proxy.links.size === 0);
  });

  test('that renames an account during its sweep keeps its state', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const [lessons, oldFolder, spam] = [box.lessons(), box.account.stateDir, box.post.spam()];
    const service = await stage.watching(box);
    box.proxy.before(TRANSFER, () => {
      box.settings.name = 'renamed';
      box.config();
      return sleep(2000);
    });
    await box.owner.deliver(spam);
    await until(() => service.logged('swept').some(({ account }) => account === 'renamed'));
    await expectIn(box, box.junk, spam);
    expect(service.logged('sweep failed')).toEqual([]);
    expect(box.lessons()).toEqual(lessons);
    expect(existsSync(oldFolder)).toBe(false);
  });
});

describeOnDovecot.concurrent('connectionsPerHost', () => {
  /** Accounts that all connect through the first one's proxy. */
  async function crowd(stage, count) {
    const boxes = await Promise.all(several(count, () => stage.fresh({ past: false })));
    const [{ proxy, folder }] = boxes;
    const accounts = boxes.map(({ settings }, n) => ({
      ...settings,
      name: `a${n}`,
      port: proxy.port,
      schedule: NEVER,
    }));
    const file = join(folder, 'accounts.json');
    const write = (connectionsPerHost, defaults = {}) => {
      writeFileSync(
        file,
        JSON.stringify({ connectionsPerHost, accounts: accounts.map((it) => ({ ...it, ...defaults })) }),
      );
      return file;
    };
    const peak = { connections: 0 };
    proxy.latencyMs = 20;
    const note = () => Object.assign(peak, { connections: Math.max(peak.connections, proxy.links.size) });
    proxy.before(LOGIN, note, { times: Infinity });
    return { proxy, write, peak };
  }
  const sweptAccounts = (service) => new Set(service.logged('swept').map(({ account }) => account)).size;

  test('bounds a one-shot sweep', async ({ stage }) => {
    const { write, peak } = await crowd(stage, 6);
    expect(await stage.start(write(2), ['sweep']).ended).toMatchObject({ status: 0 });
    expect(peak.connections).toBe(2);
  });

  test('bounds the service, which says which accounts it cannot watch', async ({ stage }) => {
    const { proxy, write, peak } = await crowd(stage, 6);
    const service = stage.start(write(4), ['run']);
    await until(() => sweptAccounts(service) === 6 && proxy.sent(/^IDLE/).length === 3);
    await until(() => service.logged('only the schedule').length === 3);
    expect(peak.connections).toBe(4);
  });

  test('can be lowered below the number of watched inboxes without starving the sweeps', async ({ stage }) => {
    const { proxy, write } = await crowd(stage, 3);
    const often = { schedule: '* * * * * *' };
    const service = stage.start(write(20, often), ['run', '--verbose']);
    await until(() => proxy.sent(/^IDLE/).length === 3);
    write(2, often);
    await untilReloads(service, 1);
    const sweeps = service.logged('swept').length;
    await until(() => service.logged('swept').length > sweeps + 6);
    await until(() => proxy.links.size === 1);
  });
});
