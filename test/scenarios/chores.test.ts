import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { identityOf } from '../../src/mail/identity.ts';
import { checked, named } from '../senders/delivery.ts';
import { runCli } from '../support/cli.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';
import { WRITES } from '../support/proxy.ts';
import { MOVE_SUPPORT } from '../support/server.ts';
import { giveKnownSender, KNOWN } from './known-sender.ts';
import {
  digestsIn,
  expectIn,
  expectNotTrusted,
  expectSettled,
  inDays,
  junked,
  kept,
  NOTHING,
  several,
  sweep,
} from './steps.ts';

const cli = (box, ...args) => runCli(['--config', box.config(), ...args]);
const idsOf = ({ events }, action) => events.filter((event) => event.action === action).map(({ id }) => id);

describeOnDovecot('rescueJunk', () => {
  async function rescuing(settings = { rescueJunk: true }) {
    const box = await freshMailbox({ past: false, settings });
    await giveKnownSender(box);
    await sweep(box);
    return box;
  }
  const fromKnown = (box, given = {}) => checked(box.post.ham({ ...KNOWN, ...given }));

  test('is off by default', async () => {
    const box = await rescuing({});
    const good = fromKnown(box);
    await box.owner.deliver(good, { folder: box.junk });
    await sweep(box);
    await expectIn(box, box.junk, good);
  });

  test('brings back only good, unread, unmarked mail from a verified sender that is known and not blocked', async () => {
    const box = await rescuing();
    const good = fromKnown(box);
    const blocked = fromKnown(box, named('Northbank', 'offers@northbank.example'));
    box.settings.block = [blocked.from];
    const others = [
      blocked,
      checked(box.post.spam(KNOWN)),
      checked(box.post.ham(KNOWN), 'none'),
      checked(box.post.ham(named('Newcomer', 'hi@new.example'))),
      fromKnown(box, { flags: ['\\Seen'] }),
      fromKnown(box, { flags: ['$Junk'] }),
    ];
    const dragged = await kept(box, fromKnown(box));
    await box.owner.drag(dragged, box.junk);
    await box.owner.deliver([good, ...others], { folder: box.junk });

    box.proxy.clearRecord();
    expect((await cli(box, 'sweep', '--dry-run')).stdout).toContain('would bring back');
    expect(box.proxy.sent(WRITES)).toEqual([]);
    expect(idsOf(await sweep(box), 'auto-rescued')).toEqual([identityOf(good.raw)]);
    await expectIn(box, 'INBOX', good);
    await expectIn(box, box.junk, dragged, ...others);
    expect((await cli(box, 'history')).stdout).toContain('brought back');
  });

  test('leaves what the owner may have dragged to Junk before a sweep saw it', async () => {
    const box = await rescuing();
    const dragged = fromKnown(box);
    await box.owner.deliver(dragged);
    await box.owner.drag(dragged, box.junk);
    await sweep(box);
    await expectIn(box, box.junk, dragged);
  });

  test('teaches nothing and earns no trust, and what is junked again stays', async () => {
    const box = await rescuing();
    const [read, again, undone] = several(3, () => fromKnown(box));
    await box.owner.deliver([read, again, undone], { folder: box.junk });
    expect(await sweep(box)).toMatchObject(NOTHING);
    await box.owner.read(read);
    await sweep(box, { now: inDays(4) });
    expect(box.lessonOf(read)).toBe('none');
    await expectNotTrusted(box, KNOWN.from);

    await box.owner.drag(again, box.junk);
    expect(await cli(box, 'undo', identityOf(undone.raw))).toMatchObject({ status: 0 });
    await sweep(box);
    await expectIn(box, box.junk, again, undone);
  });
});

describeOnDovecot('expireJunkDays', () => {
  /** Its Junk was first seen 25 days ago. */
  async function withOldJunk(options = {}) {
    const box = await freshMailbox({ settings: { expireJunkDays: 20 }, ...options });
    const [flagged, good] = [box.post.spam({ flags: ['\\Flagged'] }), box.post.ham()];
    await box.owner.deliver([flagged, good], { folder: box.junk, date: daysAgo(26) });
    await sweep(box, { now: inDays(-25) });
    return { box, flagged, good };
  }

  test.each(MOVE_SUPPORT)('moves old Junk to Trash and keeps its lessons, on a server with %s', async (moves) => {
    const { box, flagged, good } = await withOldJunk({ moves });
    const backdated = box.post.spam({ date: daysAgo(90) });
    await box.owner.deliver(backdated, { folder: box.junk });
    const young = await junked(box);
    await expectIn(box, box.trash, ...box.past.spam.slice(0, 3));
    await expectIn(box, box.junk, flagged, good, backdated, young);
    expect(box.lessonOf(box.past.spam[0])).toBe('weak spam');
    await expectSettled(box, { now: inDays(0.1) });
    await box.owner.mark(flagged, ['\\Flagged'], { on: false });
    await sweep(box, { now: inDays(0.2) });
    await expectIn(box, box.trash, flagged);
  });

  test('takes identical copies along', async () => {
    const box = await freshMailbox({ settings: { expireJunkDays: 20 } });
    const spam = box.post.spam({ date: daysAgo(26) });
    await box.owner.deliver([spam, spam], { folder: box.junk });
    await sweep(box, { now: inDays(-25) });
    await kept(box);
    expect(await box.owner.where(spam)).toEqual([box.trash, box.trash]);
  });

  test('never goes by this machine’s clock alone', async () => {
    const box = await sweptMailbox({ settings: { expireJunkDays: 20 } });
    await box.owner.deliver(box.post.ham());
    expect(idsOf(await sweep(box, { now: inDays(400) }), 'expired')).toEqual([]);
    await expectIn(box, box.junk, box.past.spam[0]);
  });

  test('reaches mail too deep in Junk to have been learnt', async () => {
    const { box } = await withOldJunk({ past: { ham: 60, spam: 505 } });
    await kept(box);
    await expectIn(box, box.trash, box.past.spam[0]);
  });

  test('shows in a dry run and in the history, and is undone for good', async () => {
    const { box } = await withOldJunk();
    await box.owner.deliver(box.post.ham());
    expect((await cli(box, 'sweep', '--dry-run')).stdout).toContain('would move to Trash');
    expect(await box.owner.list(box.trash)).toEqual([]);
    await sweep(box);
    expect((await cli(box, 'history')).stdout).toContain('moved to Trash');
    const lessons = box.lessons();
    expect((await cli(box, 'undo', identityOf(box.past.spam[0].raw))).stdout).toContain('back in Junk');
    expect(await cli(box, 'undo', '--last')).toMatchObject({ status: 0 });
    await kept(box);
    expect(await box.owner.list(box.trash)).toEqual([]);
    await expectIn(box, box.junk, ...box.past.spam.slice(0, 3));
    expect(box.lessons()).toEqual(lessons);
  });

  test('says so where there is no Trash, and moves nothing', async () => {
    const { box } = await withOldJunk({ folders: { trash: null } });
    await box.owner.deliver(box.post.ham());
    expect(await sweep(box)).toMatchObject({ warnings: [{ code: 'no-trash' }] });
    await expectIn(box, box.junk, box.past.spam[0]);
    // Cron is told once a day, whatever other sweeps have said.
    expect(await cli(box, 'sweep', '--quiet')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('no Trash'),
    });
    expect(await cli(box, 'sweep', '--quiet')).toMatchObject({ status: 0, stderr: '' });
  });
});

describeOnDovecot('a digest in the inbox', () => {
  const daily = { settings: { digest: 'daily' } };

  test('comes once a day, when there is something to say, also from a sweep that finds nothing new', async () => {
    const box = await sweptMailbox(daily);
    expect(await digestsIn(box)).toEqual([]);
    await junked(box);
    await junked(box);
    expect(await digestsIn(box)).toHaveLength(1);
    await sweep(box, { now: Date.now() + DAY });
    await sweep(box, { now: inDays(3) });
    expect(await digestsIn(box)).toHaveLength(2);
  });

  test('shows in a dry run, which delivers none', async () => {
    const box = await sweptMailbox(daily);
    await box.owner.deliver(box.post.spam());
    expect(idsOf(await sweep(box, { dryRun: true }), 'digest')).toHaveLength(1);
    expect(await digestsIn(box)).toEqual([]);
  });

  test.each([true, false])('is never judged or learnt (keywords: %s)', async (keywords) => {
    const box = await sweptMailbox({ ...daily, keywords });
    await junked(box);
    const [digest] = await digestsIn(box);
    expect(await sweep(box, { backlog: true })).toMatchObject({ ...NOTHING, checked: 0 });
    await box.owner.answer(digest);
    if (keywords) box.loseState();
    await sweep(box, { now: inDays(4) });
    await box.owner.drag(digest, box.junk);
    await sweep(box, { now: inDays(4) });
    expect(box.lessonOf(digest)).toBe('none');
  });

  test('spam that copies its header is judged like any other', async () => {
    const box = await sweptMailbox(daily);
    await junked(box);
    const [{ raw }] = await digestsIn(box);
    const header = raw
      .toString()
      .split('\r\n\r\n')[0]
      .replace(/^Content-Type:.*(\r\n\s.*)*/im, 'Content-Type: text/html');
    const forged = { raw: Buffer.from(`${header}\r\n\r\n${several(4, () => box.post.spam().text).join('\r\n')}`) };
    await box.owner.deliver(forged);
    expect(await sweep(box)).toMatchObject({ checked: 1 });
  });

  test('is not delivered again if the owner deletes it before a sweep has learnt that it arrived', async () => {
    const box = await sweptMailbox(daily);
    await box.owner.deliver(box.post.spam());
    box.proxy.cutAfter(/^APPEND/);
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 1 });
    await box.owner.delete((await digestsIn(box))[0]);
    await sweep(box);
    expect(await digestsIn(box)).toEqual([]);
  });

  test('that the server refuses is reported, and comes later', async () => {
    const box = await sweptMailbox(daily);
    await box.owner.deliver(box.post.spam());
    box.proxy.refuse(/^APPEND/, 'NO [OVERQUOTA] Full');
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 1, error: expect.stringContaining('Full') });
    box.proxy.heal();
    await sweep(box);
    expect(await digestsIn(box)).toHaveLength(1);
  });
});
