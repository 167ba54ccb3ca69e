import { expect, test } from 'vitest';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { expectIn, expectSettled, inDays, junked, kept, NOTHING, sweep } from './steps.ts';

describeOnDovecot('drags and folders that other filters got wrong', () => {
  test('emptying Junk into Trash teaches nothing', async () => {
    const box = await sweptMailbox();
    await box.owner.read(await junked(box));
    const lessons = box.lessons();
    await box.owner.purge(box.junk, { into: box.trash });
    await expectSettled(box);
    expect(await sweep(box, { now: inDays(4) })).toMatchObject({ ...NOTHING, inferred: { ham: 0 } });
    expect(box.lessons().filter(({ grade }) => grade !== 'inferred')).toEqual(lessons);
  });

  test('a drag from Junk to Archive is learnt as good mail', async () => {
    const box = await sweptMailbox();
    await box.owner.drag(box.past.spam[0], box.archive);
    await sweep(box);
    expect(box.lessonOf(box.past.spam[0])).toBe('weak ham');
  });

  test('a drag to a folder inside Junk teaches nothing', async () => {
    const box = await freshMailbox();
    const inside = await box.owner.create([box.junk, 'Funny']);
    await box.owner.drag(await junked(box), inside);
    await expectSettled(box);
  });

  test('a rescued message stays for good though it is unread and still has $Junk', async () => {
    const box = await sweptMailbox();
    const wanted = await junked(box);
    await box.owner.mark(wanted, ['$Junk']);
    await box.owner.drag(wanted, 'INBOX');
    await sweep(box);
    await expectSettled(box, { now: inDays(1), backlog: true });
    await expectIn(box, 'INBOX', wanted);
    expect(box.lessonOf(wanted)).toBe('strong ham');
  });

  test('a client that drags by APPEND, dropping flags and date, teaches both ways', async () => {
    const box = await sweptMailbox();
    const [wanted, missed] = [await junked(box), await kept(box)];
    for (const [message, folder] of [
      [wanted, 'INBOX'],
      [missed, box.junk],
    ]) {
      await box.owner.delete(message);
      await box.owner.deliver(message, { folder });
    }
    expect(await sweep(box)).toMatchObject({ moved: 0 });
    expect([wanted, missed].map(box.lessonOf)).toEqual(['strong ham', 'strong spam']);
  });

  test.each(['', 'INBOX.'])('a missing Junk is created and subscribed in the namespace "%s"', async (prefix) => {
    const settings = { block: ['@pest.example'] };
    const box = await freshMailbox({ prefix, folders: { junk: null }, past: { ham: 60, spam: 0 }, settings });
    const junk = async () => (await box.owner.folders()).find(({ path }) => path === `${prefix}Junk`);
    await sweep(box, { dryRun: true });
    expect(await junk()).toBeUndefined();
    await junked(box, box.post.spam({ from: 'anyone@pest.example' }));
    expect(await junk()).toMatchObject({ subscribed: true });
  });

  test('folder names may have spaces, quotes and any letters', async () => {
    const box = await freshMailbox({ folders: { junk: 'Courrier indésirable', archive: 'Старая почта & 日本' } });
    const listed = await box.owner.create('Say "hi" (2 of 3)');
    box.settings.sweepFolders = [listed];
    const [wanted, spam] = [await junked(box), box.post.spam()];
    await box.owner.drag(wanted, box.archive);
    await box.owner.deliver(spam, { folder: listed });
    expect(await sweep(box)).toMatchObject({ moved: 1, learned: { ham: 1 } });
    await expectIn(box, box.junk, spam);
  });

  test('a shared namespace is not watched', async () => {
    const config = 'namespace {\ntype = public\nprefix = Team/\nseparator = /\nlocation = maildir:~/team\n}';
    const box = await freshMailbox({ config });
    const [shared, letter] = [await box.owner.create('Team/News'), box.post.ham({ flags: ['\\Seen'] })];
    await box.owner.deliver(letter, { folder: shared });
    await box.owner.drag(await junked(box), shared);
    await expectSettled(box);
    expect(box.lessonOf(letter)).toBe('none');
  });

  test('a folder called Spam deep in the tree is not taken for Junk', async () => {
    const box = await freshMailbox({ specialUse: false, folders: { junk: 'Spamverdacht' } });
    const letter = box.post.ham();
    await box.owner.deliver(letter, { folder: await box.owner.create(['Clients', 'Spam']) });
    await junked(box);
    expect(box.lessonOf(letter)).toBe('none');
  });
});
