import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { identityOf } from '../../src/mail/identity.ts';
import { correct } from '../../src/review/correct.ts';
import { withLock } from '../../src/store/lock.ts';
import { describeOnDovecot, sweptMailbox } from '../support/fixture.ts';
import { expectIn, junked, kept, sweep } from './steps.ts';

const wish = async (box, { raw }, correction) => (await correct(box.account, [identityOf(raw)], correction))[0];

describeOnDovecot('a correction that the owner asks for', () => {
  test('is saved while another process holds the account, and the next sweep carries it out', async () => {
    const box = await sweptMailbox();
    const wanted = await junked(box);
    box.proxy.outage = 'refusing';
    let asking;
    await withLock(box.account.stateDir, async (dir) => {
      asking = wish(box, wanted, 'not-spam');
      await expect.poll(() => dir.read('wishes/wishes.json'), { timeout: 30_000 }).toContain(identityOf(wanted.raw));
    });
    expect(await asking).toMatchObject({ outcome: 'pending' });
    box.proxy.heal();
    await sweep(box);
    await expectIn(box, 'INBOX', wanted);
    expect(box.lessonOf(wanted)).toBe('strong ham');
  });

  test('is not carried out again after the ledger is lost', async () => {
    const box = await sweptMailbox();
    const wanted = await kept(box);
    await wish(box, wanted, 'spam');
    await box.owner.drag(wanted, 'INBOX');
    await sweep(box);
    rmSync(join(box.account.stateDir, 'ledger.json'));
    await sweep(box);
    await expectIn(box, 'INBOX', wanted);
  });

  test('brings back every identical copy', async () => {
    const box = await sweptMailbox({ moves: 'uidplus' });
    const wanted = box.post.spam();
    await box.owner.deliver([wanted, wanted]);
    await sweep(box);
    expect(await wish(box, wanted, 'not-spam')).toMatchObject({ outcome: 'done' });
    expect(await box.owner.where(wanted)).toEqual(['INBOX', 'INBOX']);
  });
});
