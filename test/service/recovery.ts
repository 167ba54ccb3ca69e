import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { HOUR } from '../../src/base/time.ts';
import { expectIn } from '../scenarios/steps.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { LOGIN, NEVER, test, until } from './stage.ts';

async function expectMoves(service, box) {
  const spam = box.post.spam();
  await box.owner.deliver(spam);
  await service.untilLogged('moved');
  await expectIn(box, box.junk, spam);
}

/** Options that start a process whose clock can be set. */
function settableClock(box) {
  const file = join(box.folder, 'clock');
  const shift = (milliseconds) => {
    writeFileSync(`${file}.new`, String(milliseconds));
    renameSync(`${file}.new`, file);
  };
  shift(0);
  return { shift, env: { CLOCK_SHIFT: file }, nodeArgs: ['--import', join(import.meta.dirname, 'shifted-clock.js')] };
}

describeOnDovecot.concurrent('the service recovers by itself', () => {
  test('when the connection dies silently during IDLE', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER, timeoutSeconds: 2 } });
    box.proxy.dropIdle();
    const service = await stage.watching(box);
    await expectMoves(service, box);
    expect(service.logged('stopped watching')[0]).toMatchObject({ error: expect.stringMatching(/in time/) });
    await until(() => box.proxy.sent(/^IDLE/).length > 1);
  });

  test('when the server says BYE during IDLE', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const service = await stage.watching(box);
    for (const link of box.proxy.links) link.cut('* BYE Going down for repairs');
    await expectMoves(service, box);
    expect(service.logged('stopped watching')[0].error).toContain('Going down for repairs');
  });

  test('when the server ends IDLE unasked', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER, timeoutSeconds: 600 } });
    box.proxy.before(/^IDLE/, async (command, link) => {
      await link.send('+ idling');
      command.answer = 'OK IDLE terminated';
    });
    await expectMoves(await stage.watching(box), box);
  });

  test('after an outage, having waited longer each time', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: '* * * * * *' } });
    box.proxy.outage = 'refusing';
    const service = stage.start(box.config(), ['run']);
    await until(() => service.logged('sweep failed').length === 2);
    box.proxy.heal();
    expect(box.proxy.traffic.connections).toBe(2);
    await expectMoves(service, box);
    const [first, second] = service.logged('sweep failed');
    expect(second.retryInSeconds).toBeGreaterThan(first.retryInSeconds);
  });

  test('after the machine has slept and its connections have died', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER, timeoutSeconds: 600 } });
    const clock = settableClock(box);
    const service = await stage.watching(box, clock);
    service.child.kill('SIGSTOP');
    for (const link of box.proxy.links) link.silent = true;
    await box.owner.deliver(box.post.spam());
    clock.shift(8 * HOUR);
    service.child.kill('SIGCONT');
    await service.untilLogged('moved');
    await until(() => box.proxy.sent(/^IDLE/).length > 1);
  });

  test('after the clock is set back, keeping to its schedule', async ({ stage }) => {
    const box = await stage.swept({ hide: ['IDLE'], settings: { schedule: '* * * * * *' } });
    const clock = settableClock(box);
    const service = stage.start(box.config(), ['run', '--verbose'], clock);
    await service.untilLogged('swept');
    clock.shift(-HOUR);
    await service.untilLogged('clock jumped');
    const sweeps = service.logged('swept').length;
    await until(() => service.logged('swept').length > sweeps + 2);
    await expectMoves(service, box);
  });
});

describeOnDovecot.concurrent('the service leaves a server alone', () => {
  test.for([
    ['as long as it asks', /^LIST/, 'BAD Request is throttled. Suggested Backoff Time: 290000 milliseconds', 280],
    ['for a minute if it is busy', LOGIN, 'NO [LIMIT] Too many simultaneous connections', 60],
    ['for long after too many refused passwords', LOGIN, 'NO [AUTHENTICATIONFAILED] Too many failures', 900],
  ])('%s, even if the clock jumps', async ([, command, answer, seconds], { stage }) => {
    const box = await stage.fresh({ past: false, settings: { schedule: '* * * * * *' } });
    box.proxy.refuse(command, answer);
    const clock = settableClock(box);
    const service = stage.start(box.config(), ['run'], clock);
    expect((await service.untilLogged('sweep failed')).retryInSeconds).toBeGreaterThanOrEqual(seconds);
    clock.shift(30_000);
    await service.untilLogged('clock jumped');
    await sleep(1500);
    expect(box.proxy.traffic.connections).toBe(1);
  });

  test('by giving up IDLE if it has no connection left for a sweep', async ({ stage }) => {
    const box = await stage.fresh({ past: false, settings: { schedule: NEVER } });
    const service = await stage.watching(box);
    box.proxy.refuse(LOGIN, 'NO [UNAVAILABLE] Maximum number of connections from user+IP exceeded');
    await box.owner.deliver(box.post.ham());
    await service.untilLogged('sweep failed');
    await until(() => box.proxy.links.size === 0);
  });
});
