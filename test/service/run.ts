import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { saveTokens } from '../../src/auth/tokens.ts';
import { loadConfig } from '../../src/config/load.ts';
import { expectIn, several, TRANSFER } from '../scenarios/steps.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { writeConfig } from '../support/mailbox.ts';
import { LOGIN, NEVER, test, until, untilIn } from './stage.ts';

const EVERY_SECOND = '* * * * * *';

describeOnDovecot.concurrent('the service', () => {
  test('sweeps and learns for two accounts, and tries the wrong password of a third once', async ({ stage }) => {
    const open = (name, seed, more = {}) => stage.fresh({ seed, settings: { name, schedule: EVERY_SECOND, ...more } });
    const [wrong, ...good] = await Promise.all([open('c', 3, { password: 'not-it' }), open('a', 1), open('b', 2)]);
    const mail = good.map(({ post }) => ({ spam: post.spam(), ham: post.ham() }));
    for (const [n, box] of good.entries()) await box.owner.deliver(Object.values(mail[n]));
    const service = stage.start(writeConfig(wrong, ...good), ['run']);

    const live = async (box, { spam, ham }) => {
      const taught = (cause) =>
        service.logged('learnt').some((it) => it.account === box.settings.name && it.cause === cause);
      await until(() => service.logged('moved').some(({ account }) => account === box.settings.name));
      expect(await box.owner.flagsOf(spam, box.junk)).not.toContain('\\Seen');
      expect(await box.owner.flagsOf(ham, 'INBOX')).toEqual([]);
      await box.owner.drag(ham, box.junk);
      await until(() => taught('dragged'));
      const later = box.post.spam();
      await box.owner.deliver(later);
      await untilIn(box, box.junk, later);
      await box.owner.drag(spam, 'INBOX');
      await until(() => taught('rescued'));
      await sleep(1500);
      await expectIn(box, 'INBOX', spam);
    };
    await Promise.all(good.map((box, n) => live(box, mail[n])));

    expect(await service.stop()).toMatchObject({ status: 0, stdout: '' });
    expect(wrong.proxy.sent(LOGIN)).toHaveLength(1);
    const [failure, ...others] = service.logged('sweep failed');
    expect(others).toEqual([]);
    expect(failure).toMatchObject({
      level: 'error',
      account: 'c',
      error: expect.stringMatching(/refused the password/),
    });
    expect(failure.retryInSeconds).toBeGreaterThanOrEqual(15 * 60);
    for (const { time } of service.logged()) expect(new Date(time).toISOString()).toBe(time);
  });

  test('moves spam as soon as the server announces it', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const service = await stage.watching(box);
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    expect(await service.untilLogged('moved')).toMatchObject({ sender: spam.from, subject: spam.subject });
    await expectIn(box, box.junk, spam);
  });

  test.for([
    ['between a sweep and the next IDLE', 'before', /^EXAMINE/],
    ['just before IDLE is sent', 'before', /^IDLE/],
  ])('sweeps mail that arrives %s at once', async ([, when, command], { stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const spam = box.post.spam();
    box.proxy[when](command, () => box.owner.deliver(spam));
    await stage.start(box.config(), ['run']).untilLogged('moved');
    await expectIn(box, box.junk, spam);
  });

  test('sweeps mail that arrives during a sweep straight after it, and never both at once', async ({ stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const service = await stage.watching(box);
    const [first, ...more] = several(4, () => box.post.spam());
    let loginsMeanwhile;
    box.proxy.before(TRANSFER, async () => {
      const logins = box.proxy.sent(LOGIN).length;
      await box.owner.deliver(more);
      await sleep(1500);
      loginsMeanwhile = box.proxy.sent(LOGIN).length - logins;
    });
    await box.owner.deliver(first);
    await until(() => service.logged('moved').length === 4);
    expect(loginsMeanwhile).toBe(0);
    await expectIn(box, box.junk, first, ...more);
  });

  test('follows the schedule on a server without IDLE, and says so once', async ({ stage }) => {
    const box = await stage.swept({ hide: ['IDLE'], settings: { schedule: EVERY_SECOND } });
    const service = stage.start(box.config(), ['run']);
    await service.untilLogged('only the schedule');
    await box.owner.deliver(box.post.spam());
    await service.untilLogged('moved');
    expect(service.logged('only the schedule')).toHaveLength(1);
    expect(box.proxy.sent(/^IDLE/)).toEqual([]);
  });

  test('tries a corrected password file without waiting out the back-off', async ({ stage }) => {
    const box = await stage.swept();
    const file = join(box.folder, 'password');
    writeFileSync(file, 'not-it\n', { mode: 0o600 });
    box.settings.password = { file };
    const service = stage.start(box.config(), ['run']);
    await service.untilLogged('sweep failed');
    await sleep(1200);
    expect(box.proxy.sent(LOGIN)).toHaveLength(1);
    writeFileSync(file, `${box.user.password}\n`);
    await service.untilLogged('swept');
  });

  test('tries a new sign-in without waiting out the back-off', async ({ stage }) => {
    const box = await stage.fresh({ past: false });
    const endpoint = `http://${box.proxy.host}:${box.proxy.port}/unused`;
    const oauth = { clientId: 'mailsweep', deviceEndpoint: endpoint, tokenEndpoint: endpoint };
    Object.assign(box.settings, { password: undefined, oauth });
    const config = box.config();
    const service = stage.start(config, ['run']);
    expect((await service.untilLogged('sweep failed')).error).toContain('not signed in');
    await sleep(1200);
    const [account] = (await loadConfig({ config })).accounts;
    await saveTokens(account, { access: 'new-access', refresh: 'new-refresh', renewAt: Date.now() + 3_600_000 });
    await until(() => box.proxy.traffic.connections > 0);
  });
});
