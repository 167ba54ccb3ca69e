import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { afterASweep } from '../review/desk.ts';
import { runCli } from '../support/cli.ts';
import { freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { about, siteFor, textOf } from './site.ts';

/** What the History page and the `history` command each say. */
async function histories(box) {
  const { stdout } = await runCli(['--config', box.config(), 'history']);
  return [textOf(await (await siteFor(box)).get('history')), stdout];
}

test('housekeeping is one line of the history, and counts as no rescue', async () => {
  const box = await sweptMailbox({ past: { ham: 12, spam: 12 } });
  await box.owner.create('Saved');
  await box.sweep();
  await box.owner.purge(box.junk, { into: 'Saved' });
  await box.sweep();
  for (const text of await histories(box))
    expect(text).toMatch(/housekeeping.*12 messages came to Saved.*nothing was learnt/);
  expect(textOf(await (await siteFor(box)).get('accounts'))).not.toMatch(/[1-9]\d* rescued/);
});

test('a digest is in the history', async () => {
  const { box, cli } = await afterASweep();
  await cli('digest', '--deliver');
  for (const text of await histories(box)) expect(text).toContain('a digest was put in INBOX');
});

test('Junk that expired is in the history with its reason, and one click brings it back', async () => {
  const box = await freshMailbox({ past: { ham: 20, spam: 5 }, settings: { expireJunkDays: 7 } });
  await box.sweep({ now: Date.now() - 20 * DAY });
  await box.owner.deliver(box.post.ham());
  await box.sweep();
  for (const text of await histories(box)) expect(text).toMatch(/moved to Trash.*expireJunkDays/);
  const [spam] = box.past.spam;
  const { get, post } = await siteFor(box);
  expect((await get('history')).body).toContain(`action="not-spam${about(box, spam).replace('&', '&amp;')}"`);
  expect(textOf(await post(`not-spam${about(box, spam)}`))).toContain('Now in INBOX');
});
