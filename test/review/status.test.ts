import { expect, test } from 'vitest';
import { HOUR } from '../../src/base/time.ts';
import { isOverdue } from '../../src/review/health.ts';
import { runCli } from '../support/cli.ts';
import { freshMailbox } from '../support/fixture.ts';
import { afterASweep } from './desk.ts';

test('status counts lessons, and mail moved, rescued and missed', async () => {
  const { box, spam, ham, cli, json } = await afterASweep();
  await box.owner.drag(spam, 'INBOX');
  await box.owner.drag(ham, box.junk);
  await box.sweep();
  expect((await json('status')).accounts).toMatchObject([
    { ok: true, lessons: { ham: 61, spam: 41 }, last30Days: { moved: 1, rescued: 1, missed: 1 } },
  ]);
  expect(await cli('status')).toMatchObject({ status: 0, stdout: expect.stringMatching(/test +ok +just now +61 +41/) });
});

test('status exits 1 for an account that is failing or overdue, and says what to do', async () => {
  const { box, cli } = await afterASweep();
  await box.sweep({ now: Date.now() - HOUR });
  expect(await cli('status')).toMatchObject({ status: 1, stdout: expect.stringContaining('missed three sweeps') });
  box.settings.password = 'not-the-password';
  await box.sweep();
  expect(await cli('status')).toMatchObject({ status: 1, stdout: expect.stringContaining('refused the password') });
});

test('an account is unhealthy until its first sweep, but not while it is learning', async () => {
  const box = await freshMailbox({ past: false });
  const status = () => runCli(['--config', box.config(), 'status']);
  expect(await status()).toMatchObject({ status: 1, stdout: expect.stringContaining('not been swept') });
  await box.sweep();
  expect(await status()).toMatchObject({ status: 0, stdout: expect.stringContaining('Too little mail') });
});

test.each([
  ['*/5 * * * *', '2026-03-06T12:00:01', '2026-03-06T12:14:59', false],
  ['*/5 * * * *', '2026-03-06T12:00:01', '2026-03-06T12:15:01', true],
  ['*/2 * * * * *', '2026-03-06T12:00:00', '2026-03-06T12:00:07', true],
  ['0 9-17 * * 1-5', '2026-03-06T17:00:01', '2026-03-09T10:30:00', false],
  ['0 9-17 * * 1-5', '2026-03-06T17:00:01', '2026-03-09T11:30:00', true],
])('on the schedule %s, from %s to %s being overdue is %s', (schedule, last, now, overdue) => {
  expect(isOverdue(schedule, Date.parse(last), Date.parse(now))).toBe(overdue);
});
