import { existsSync, mkdirSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { withLock } from '../../src/store/lock.ts';
import { expectIn, expectSettled, kept, several, sweep, TRANSFER } from '../scenarios/steps.ts';
import { LOGIN, test, until } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';

describeOnDovecot.concurrent('the lock', () => {
  test('three processes at once learn and move each message once', async ({ stage }) => {
    const box = await stage.fresh({ moves: 'uidplus' });
    const spam = several(5, () => box.post.spam());
    await box.owner.deliver(spam);
    box.proxy.latencyMs = 10;
    const config = box.config();
    const results = await Promise.all(several(3, () => stage.start(config, ['sweep', '--json']).ended));
    const reports = results.map(({ stdout }) => JSON.parse(stdout).accounts[0]);
    expect(reports.map(({ ok, moved, learned }) => [ok, moved, learned.spam]).sort()).toEqual([
      [true, 0, 0],
      [true, 0, 0],
      [true, 5, box.past.spam.length],
    ]);
    await expectIn(box, box.junk, ...spam);
  });

  test('a holder that is only slow keeps it', async ({ stage }) => {
    const box = await stage.swept();
    let waiting;
    await withLock(box.account.stateDir, async () => {
      waiting = stage.run(box, ['sweep']);
      await sleep(7000);
      expect(box.proxy.sent(LOGIN)).toEqual([]);
    });
    expect(await waiting).toMatchObject({ status: 0 });
  });

  test('a killed holder does not keep it', async ({ stage }) => {
    const box = await stage.swept();
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    const holder = stage.start(box.config(), ['sweep']);
    box.proxy.after(TRANSFER, () => holder.stop('SIGKILL'));
    await holder.ended;
    expect(existsSync(join(box.account.stateDir, 'lock'))).toBe(true);
    await sweep(box);
    await expectIn(box, box.junk, spam);
    await expectSettled(box);
  });

  test('one that was left before the clock was set back is taken over', async ({ stage }) => {
    const box = await stage.swept();
    const [lock, tomorrow] = [join(box.account.stateDir, 'lock'), new Date(Date.now() + DAY)];
    mkdirSync(lock);
    utimesSync(lock, tomorrow, tomorrow);
    await sweep(box);
  });

  test('a suspended holder that wakes does not undo the work of the one that took over', async ({ stage }) => {
    const box = await stage.swept();
    const dragged = await kept(box);
    await box.owner.deliver(box.post.spam());
    const holder = stage.start(box.config(), ['sweep']);
    let suspended = false;
    box.proxy.after(TRANSFER, () => (suspended = holder.child.kill('SIGSTOP')));
    await until(() => suspended);
    await box.owner.drag(dragged, box.junk);
    await sweep(box);
    holder.child.kill('SIGCONT');
    expect(await holder.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('took over') });
    expect(box.lessonOf(dragged)).toBe('strong spam');
    await expectSettled(box);
  });

  test('a holder that has just lost it neither writes nor frees the new one', async ({ stage }) => {
    const { stateDir } = (await stage.fresh({ past: false })).account;
    const lock = join(stateDir, 'lock');
    const writing = withLock(stateDir, (dir) => {
      renameSync(lock, `${lock}.old`);
      mkdirSync(lock);
      return dir.write('ledger.json', '{}');
    });
    await expect(writing).rejects.toThrow('took over');
    expect(existsSync(lock)).toBe(true);
  });
});
