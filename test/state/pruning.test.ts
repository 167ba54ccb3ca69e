import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { identityOf } from '../../src/mail/identity.ts';
import { sweptMailbox } from '../support/fixture.ts';

const daysOn = (days) => ({ now: Date.now() + days * DAY });

test('a rescue after months in Junk sticks, even without keywords', async () => {
  const box = await sweptMailbox({ keywords: false });
  const spam = box.post.spam();
  await box.owner.deliver(spam);
  expect((await box.sweep()).moved).toBe(1);
  await box.sweep(daysOn(100));
  await box.owner.drag(spam, 'INBOX');
  expect(await box.sweep({ ...daysOn(101), backlog: true })).toMatchObject({ moved: 0, learned: { ham: 1 } });
});

test('the ledger forgets old unread mail and purged spam', async () => {
  const box = await sweptMailbox();
  const mail = [box.post.spam(), box.post.ham()];
  const known = () => {
    const { entries } = JSON.parse(readFileSync(join(box.account.stateDir, 'ledger.json'), 'utf8'));
    return mail.map(({ raw }) => entries.some(({ id }) => id === identityOf(raw)));
  };
  await box.owner.deliver(mail);
  await box.sweep();
  expect(known()).toEqual([true, true]);
  await box.owner.purge(box.junk);
  for (const days of [100, 200]) await box.sweep(daysOn(days));
  expect(known()).toEqual([false, false]);
});
