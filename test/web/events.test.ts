import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { afterASweep } from '../review/desk.ts';
import { giveKnownSender, KNOWN } from '../scenarios/known-sender.ts';
import { checked } from '../senders/delivery.ts';
import { runCli } from '../support/cli.ts';
import { freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { about, send, siteFor, subjectsIn, textOf } from './site.ts';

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

test('good mail that the provider junked is listed as probably good, until one click rescues it', async () => {
  const box = await sweptMailbox();
  const ham = box.post.ham({ subject: 'Lunch on Thursday' });
  await box.owner.deliver([ham, box.post.spam()], { folder: box.junk });
  await box.sweep();
  const { get, post } = await siteFor(box);
  const listed = async () => {
    const { stdout } = await runCli(['--config', box.config(), 'history', '--probably-good', '--json']);
    const onPage = subjectsIn((await get()).body.split('id="close-calls"')[0]);
    return [onPage, JSON.parse(stdout).events.map(({ subject }) => subject)];
  };
  expect(await listed()).toEqual([[ham.subject], [ham.subject]]);
  for (const text of await histories(box)) expect(text).toMatch(/probably good.*it arrived in Junk, but it looks good/);
  await post(`not-spam${about(box, ham)}`);
  expect([await box.owner.where(ham), await listed()]).toEqual([['INBOX'], [[], []]]);
});

test('an inferred lesson is counted apart, and adds no row to the history unless it is asked for', async () => {
  const { box, ham, json } = await afterASweep();
  await box.owner.mark(ham, ['\\Seen']);
  await box.owner.drag(ham, box.trash);
  await box.sweep();
  expect((await json('status')).accounts).toMatchObject([
    { lessons: { ham: 60 }, inferred: { ham: 1 }, last30Days: { kept: 1 } },
  ]);
  const { get } = await siteFor(box);
  expect(textOf(await get('history'))).not.toContain('inferred good');
  expect(subjectsIn((await get('history?show=inferred')).body)).toEqual([ham.subject]);
});

test('an account that still cannot judge after three days says so on the page', async () => {
  const box = await freshMailbox({ past: { ham: 0, spam: 0 } });
  await box.owner.deliver(box.post.spam());
  await box.sweep({ now: Date.now() - 4 * DAY });
  await box.owner.deliver(box.post.spam());
  const [{ cause }] = (await box.sweep()).warnings;
  const { get, origin } = await siteFor(box);
  expect(textOf(await get())).toContain(cause);
  expect((await send(`${origin}/metrics`)).body).toContain('mailsweep_warnings{account="test"} 1');
});

test('what rescueJunk brought back is in the history, and "Spam" undoes it', async () => {
  const box = await freshMailbox({ past: false, settings: { rescueJunk: true } });
  await giveKnownSender(box);
  await box.sweep();
  const ticket = checked(box.post.ham(KNOWN));
  await box.owner.deliver(ticket, { folder: box.junk });
  await box.sweep();
  for (const text of await histories(box)) expect(text).toMatch(/brought back.*your provider junked good mail/);
  const { get, post } = await siteFor(box);
  expect((await get()).body).toContain(`action="spam${about(box, ticket).replace('&', '&amp;')}"`);
  await post(`spam${about(box, ticket)}`);
  expect(await box.owner.where(ticket)).toEqual([box.junk]);
});
