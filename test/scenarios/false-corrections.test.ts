import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sweepAccount } from '../../src/sweep/account.ts';
import { runCli } from '../support/cli.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';
import { DRAGS } from '../support/owner.ts';
import { MOVE_SUPPORT } from '../support/server.ts';
import {
  expectIn,
  expectNotTrusted,
  expectSettled,
  expectSorted,
  expectTrusted,
  inDays,
  junked,
  NOTHING,
  several,
  sweep,
} from './steps.ts';

const housekeepingIn = ({ events }) => events.filter(({ action }) => action === 'housekeeping');

async function withFolder(name, options = {}) {
  const box = await freshMailbox(options);
  const folder = await box.owner.create(name);
  await sweep(box);
  return { box, folder };
}

describeOnDovecot('housekeeping', () => {
  test('all of Junk moved to one folder teaches nothing, and the report and history say so', async () => {
    const { box, folder } = await withFolder('Limbo');
    const lessons = box.lessons();
    await box.owner.purge(box.junk, { into: folder });
    const before = await box.owner.everything();
    const { stdout } = await runCli(['--config', box.config(), 'sweep']);
    expect(stdout).toMatch(/housekeeping/i);
    expect((await runCli(['--config', box.config(), 'history'])).stdout).toMatch(/housekeeping/i);
    expect(await box.owner.everything()).toEqual(before);
    await box.owner.read(box.past.spam[0]);
    await sweep(box, { now: inDays(4) });
    expect(box.lessons()).toEqual(lessons);
    await junked(box);
  });

  test('so does all of Junk moved to a folder that was made for it, where it can still be rescued', async () => {
    const box = await sweptMailbox();
    await box.owner.purge(box.junk, { into: await box.owner.create('Saved') });
    const report = await sweep(box);
    expect([report, housekeepingIn(report)]).toMatchObject([NOTHING, [{ folder: 'Saved', count: 40 }]]);
    await box.owner.drag(box.past.spam[0], 'INBOX');
    await sweep(box);
    expect(box.lessonOf(box.past.spam[0])).toBe('strong ham');
  });

  test('part of Junk filed in a folder that was made for it is good mail, and so is what follows', async () => {
    const box = await sweptMailbox();
    const [next, ...filed] = box.past.spam.slice(0, 13);
    await box.owner.create('Shop');
    for (const message of filed) await box.owner.drag(message, 'Shop', { from: box.junk });
    expect(await sweep(box)).toMatchObject({ learned: { ham: 12 } });
    await box.owner.drag(next, 'Shop');
    expect(await sweep(box)).toMatchObject({ learned: { ham: 1 } });
  });

  test('spam that is delivered anew before any sweep has seen Junk empty earns no lesson and no trust', async () => {
    const box = await sweptMailbox();
    await box.owner.purge(box.junk);
    await box.owner.deliver(box.past.spam.map(({ raw }) => ({ raw })));
    const report = await sweep(box);
    expect([report, housekeepingIn(report)]).toMatchObject([NOTHING, [{ count: 40 }]]);
    await expectNotTrusted(box, box.past.spam[0].from);
  });

  test('so does what we had moved, if it comes back with its date but without our keyword', async () => {
    const box = await sweptMailbox();
    await box.owner.purge(box.junk);
    const moved = several(12, () => box.post.spam({ date: daysAgo(1) }));
    await expectSorted(box, { moved });
    await box.owner.purge(box.junk);
    await box.owner.deliver(moved);
    expect(await sweep(box)).toMatchObject(NOTHING);
  });

  test('what later drips into such a folder teaches nothing, and mail taken from it to the inbox is rescued', async () => {
    const { box, folder } = await withFolder('Limbo');
    await box.user.fill(
      folder,
      several(50, () => box.post.ham()),
    );
    await sweep(box);
    await box.owner.purge(box.junk, { into: folder });
    await sweep(box);
    await box.owner.drag(await junked(box), folder);
    await expectSettled(box);
    await box.owner.drag(box.past.spam[0], 'INBOX');
    await sweep(box);
    expect(box.lessonOf(box.past.spam[0])).toBe('strong ham');
  });

  test('with lazy_expunge, neither emptying Junk nor purging one message teaches', async () => {
    const config = 'mail_plugins = $mail_plugins lazy_expunge\nplugin {\nlazy_expunge = EXPUNGED\n}';
    const { box } = await withFolder('EXPUNGED', { config });
    await box.owner.delete(box.past.spam[0]);
    await expectIn(box, 'EXPUNGED', box.past.spam[0]);
    await expectSettled(box);
    await box.owner.purge(box.junk);
    await expectSettled(box);
    await box.owner.deliver(box.post.spam());
    expect(await sweep(box)).toMatchObject({ moved: 1 });
    await expectSettled(box);
  });

  test.each([
    { what: 'a quarter of Junk', spam: 40, filed: 10 },
    { what: 'all of a Junk of nine', spam: 9, filed: 9 },
  ])('$what filed in a folder is good mail', async ({ spam, filed }) => {
    const box = await sweptMailbox({ past: { ham: 60, spam } });
    for (const message of box.past.spam.slice(0, filed)) await box.owner.drag(message, box.archive, { from: box.junk });
    expect(await sweep(box)).toMatchObject({ learned: { ham: filed } });
  });

  test('all of Junk dragged to the inbox teaches, and puts the brake on', async () => {
    const box = await sweptMailbox({ past: { ham: 60, spam: 40 } });
    const moved = several(12, () => box.post.spam());
    await expectSorted(box, { moved });
    await box.owner.purge(box.junk, { into: 'INBOX' });
    const report = await box.sweep();
    expect(report).toMatchObject({ learned: { ham: 52 }, error: expect.stringContaining('the brake is on') });
    expect(housekeepingIn(report)).toEqual([]);
  });

  test.each([
    { how: 'for good', batch: 40 },
    { how: 'into Trash', batch: 40, into: true },
    { how: 'for good, a few at each sweep', batch: 4 },
  ])('spam that returns after Junk was emptied $how earns no lesson and no trust', async ({ batch, into }) => {
    const box = await sweptMailbox();
    await box.owner.purge(box.junk, { into: into && box.trash });
    await sweep(box);
    if (into) await box.owner.purge(box.trash);
    const returning = box.past.spam.slice(0, 4 * batch);
    const events = [];
    for (let start = 0; start < returning.length; start += batch) {
      await box.owner.deliver(returning.slice(start, start + batch));
      events.push(...housekeepingIn(await sweep(box)));
    }
    expect(events.reduce((sum, { count }) => sum + count, 0)).toBe(returning.length);
    expect(returning.map(box.lessonOf).filter((lesson) => lesson.endsWith('ham'))).toEqual([]);
    await expectIn(box, 'INBOX', returning[0], returning.at(-1));
    await expectNotTrusted(box, returning[0].from);
  });

  test('one message fetched back from an emptied Junk is a rescue', async () => {
    const box = await sweptMailbox();
    await box.owner.purge(box.junk, { into: box.trash });
    await sweep(box);
    await box.owner.drag(box.past.spam[0], 'INBOX');
    await sweep(box);
    await expectTrusted(box, box.past.spam[0].from);
  });

  test('a restore that puts rescued mail in Junk again, beside the original, takes no rescue back', async () => {
    const box = await sweptMailbox();
    const wanted = box.past.spam.slice(0, 10);
    for (const message of wanted) await box.owner.drag(message, 'INBOX', { from: box.junk });
    await sweep(box);
    await box.owner.deliver(wanted, { folder: box.junk });
    expect(await sweep(box)).toMatchObject(NOTHING);
    expect(await sweep(box)).toMatchObject(NOTHING);
    expect(new Set(wanted.map(box.lessonOf))).toEqual(new Set(['strong ham']));
  });
});

describeOnDovecot('a second installation', () => {
  test('takes the first one’s moves for no drags, and still learns the owner’s', async () => {
    const box = await sweptMailbox();
    const observe = () => sweepAccount({ ...box.account, mode: 'observe', stateDir: join(box.folder, 'second') });
    const [spam, ham] = [box.post.spam(), box.post.ham()];
    await box.owner.deliver([spam, ham]);
    await observe();
    expect(await sweep(box)).toMatchObject({ moved: 1 });
    expect(await observe()).toMatchObject(NOTHING);
    await box.owner.drag(spam, 'INBOX');
    expect(await observe()).toMatchObject({ learned: { ham: 1 } });
    for (const message of [spam, ham]) await box.owner.drag(message, box.junk);
    expect(await observe()).toMatchObject({ learned: { spam: 2 } });
  });
});

describeOnDovecot('unread mail that the owner drags into the inbox stays', () => {
  const expectStays = async (box, wanted) => {
    await expectSorted(box, { moved: [box.post.spam({ date: new Date(Date.now() + 2000) })] });
    await sweep(box, { backlog: true });
    await expectIn(box, 'INBOX', wanted);
  };

  test.each(DRAGS)('from a folder where a sweep saw it, by %s', async (by) => {
    const box = await sweptMailbox();
    const wanted = box.post.spam();
    await box.owner.deliver(wanted, { folder: box.archive });
    await sweep(box);
    await box.owner.drag(wanted, 'INBOX', { by, expunge: false });
    await expectStays(box, wanted);
  });

  test.each([
    { from: 'Shops', days: 1, by: 'copy' },
    { from: 'Shops', days: 60, by: 'move' },
    { from: 'Trash', days: 1, by: 'copy' },
    { from: 'Ignored', days: 1, by: 'move' },
  ])('from $from, where it lay for $days days before the first sweep', async ({ from, days, by }) => {
    const box = await freshMailbox({ settings: { ignoreFolders: ['Ignored'] } });
    const wanted = box.post.spam({ date: daysAgo(days) });
    await box.owner.deliver(wanted, { folder: await box.owner.create(from) });
    await sweep(box);
    await box.owner.drag(wanted, 'INBOX', { by, expunge: false });
    await expectStays(box, wanted);
  });

  test('from deep in an old Junk, by a client that gives it a new date', async () => {
    const box = await freshMailbox({ past: { ham: 60, spam: 505 } });
    await sweep(box);
    const [wanted] = box.past.spam;
    await box.owner.delete(wanted, { from: box.junk });
    await box.owner.deliver({ raw: wanted.raw });
    await expectStays(box, wanted);
  });

  test('from Junk, before any sweep saw it there', async () => {
    const box = await sweptMailbox();
    const wanted = box.post.spam();
    await box.owner.deliver(wanted, { folder: box.junk });
    await box.owner.drag(wanted, 'INBOX');
    await sweep(box);
    await expectStays(box, wanted);
  });

  test('from a folder, before any sweep saw it there, though other mail has come since', async () => {
    const box = await sweptMailbox();
    const wanted = box.post.spam();
    await box.owner.deliver(wanted, { folder: box.archive });
    await box.owner.drag(wanted, 'INBOX');
    await expectSorted(box, { stays: [box.post.ham()] });
  });

  test('but spam that comes while Junk is purged is moved', async () => {
    const box = await sweptMailbox();
    await box.owner.deliver(box.post.spam(), { folder: box.junk });
    await box.owner.purge(box.junk);
    await junked(box, box.post.spam({ date: daysAgo(1) }));
  });
});

describeOnDovecot('identical copies of a spam', () => {
  test.each(MOVE_SUPPORT)('all go, on a server with %s, and the rescue of any one teaches', async (moves) => {
    const box = await sweptMailbox({ moves });
    const spam = box.post.spam();
    await box.owner.deliver([spam, spam, spam]);
    expect(await sweep(box)).toMatchObject({ moved: 3 });
    expect(await box.owner.where(spam)).toEqual([box.junk, box.junk, box.junk]);
    await expectSettled(box);
    const [, middle] = await box.owner.copiesOf(spam, box.junk);
    await (await box.owner.client()).mailboxOpen(box.junk);
    await (await box.owner.client()).messageMove([middle.uid], 'INBOX', { uid: true });
    await sweep(box);
    expect(box.lessonOf(spam)).toBe('strong ham');
  });

  test('one that was left behind goes with the backlog, and a copy that the owner made does not', async () => {
    const box = await freshMailbox({ settings: { sweepFolders: ['Shop'] } });
    const [spam, copied] = [box.post.spam(), box.post.spam()];
    await box.owner.deliver(spam, { folder: await box.owner.create('Shop') });
    await box.owner.deliver([spam, copied]);
    await sweep(box);
    await box.owner.copy(copied, 'INBOX');
    await sweep(box);
    await sweep(box, { backlog: true });
    expect(await box.owner.where(spam)).toEqual([box.junk, box.junk]);
    expect(await box.owner.where(copied)).toEqual(['INBOX', box.junk]);
  });

  test('all go with the backlog, and all stay if one has been read', async () => {
    const box = await sweptMailbox({ settings: { mode: 'observe' } });
    const [spam, opened] = [box.post.spam(), box.post.spam()];
    await box.owner.deliver([spam, spam, { ...opened, flags: ['\\Seen'] }, opened]);
    await sweep(box);
    await box.owner.deliver(spam);
    box.settings.mode = 'move';
    expect(await sweep(box, { backlog: true })).toMatchObject({ moved: 3 });
    expect(await box.owner.where(opened)).toEqual(['INBOX', 'INBOX']);
  });
});

describeOnDovecot('with this machine’s clock ten days fast', () => {
  test.each([true, false])('new spam is moved and old spam is not (the server tells its time: %s)', async (within) => {
    const config = within ? '' : 'imap_capability = IMAP4rev1 UIDPLUS MOVE SPECIAL-USE NAMESPACE';
    const box = await freshMailbox({ config });
    const [old, young] = [box.post.spam({ date: daysAgo(9) }), box.post.spam()];
    await expectSorted(box, { stays: [old], moved: [young] }, { now: inDays(10) });
    await expectSorted(box, { moved: [box.post.spam()] }, { now: inDays(10) });
  });

  test('or ten days slow, old spam is not moved either', async () => {
    const box = await freshMailbox();
    const [old, young] = [12, 1].map((days) => box.post.spam({ date: daysAgo(days) }));
    await expectSorted(box, { stays: [old], moved: [young] }, { now: inDays(-10) });
  });

  test('a right clock is believed though the mailbox has been quiet', async () => {
    const box = await sweptMailbox();
    await expectSorted(box, { stays: [box.post.spam({ date: daysAgo(10) })] });
  });
});
