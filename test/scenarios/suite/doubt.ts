import { expect, test } from 'vitest';
import { expectIn, expectNotTrusted, expectSettled, expectSorted, junked, kept, NOTHING, sweep } from '../steps.ts';

export function doubt({ swept, labels }) {
  test.skipIf(labels)('a copy out of Junk is pinned, but teaches nothing and earns no trust', async () => {
    const box = await swept();
    const spam = await junked(box);
    await box.owner.copy(spam, 'INBOX');
    for (const backlog of [false, false, true]) expect(await sweep(box, { backlog })).toMatchObject(NOTHING);
    expect(await box.owner.where(spam)).toEqual(['INBOX', box.junk].sort());
    await expectNotTrusted(box, spam.from);
  });

  test.skipIf(labels)('a copy out of Junk is a rescue if the original is gone by the following sweep', async () => {
    const box = await swept();
    const wanted = await junked(box);
    await box.owner.copy(wanted, 'INBOX');
    expect(await sweep(box)).toMatchObject(NOTHING);
    await box.owner.delete(wanted, { from: box.junk });
    expect(await sweep(box)).toMatchObject({ learned: { spam: 0, ham: 1 } });
    expect(box.lessonOf(wanted)).toBe('strong ham');
  });

  test.skipIf(labels)('a copy out of Junk does not become a rescue when Junk is purged later', async () => {
    const box = await swept();
    await box.owner.copy(await junked(box), box.archive);
    await sweep(box);
    await sweep(box);
    await box.owner.purge(box.junk);
    await expectSettled(box);
  });

  test('a rescue counts when the original is only marked as deleted', async () => {
    const box = await swept();
    const wanted = await junked(box);
    await box.owner.drag(wanted, 'INBOX', { by: 'copy', expunge: false });
    await sweep(box);
    expect(box.lessonOf(wanted)).toBe('strong ham');
  });

  test.skipIf(labels)('mail that arrives marked as deleted is no arrival', async () => {
    const box = await swept();
    for (const folder of ['INBOX', box.junk])
      await box.owner.deliver(box.post.spam(), { folder, flags: ['\\Deleted'] });
    await expectSettled(box);
  });

  test.skipIf(labels)('a message that arrives on both sides at once is pinned and loses its lesson', async () => {
    const box = await swept();
    const spam = box.post.spam();
    await box.owner.deliver(spam, { folder: box.junk });
    await sweep(box);
    await box.owner.drag(spam, 'INBOX');
    await box.owner.copy(spam, box.junk);
    expect(await sweep(box)).toMatchObject(NOTHING);
    expect(box.lessonOf(spam)).toBe('none');
    await expectSettled(box, { backlog: true });
    expect(await box.owner.where(spam)).toEqual(['INBOX', box.junk].sort());
  });

  test('spam that borrows the Message-ID of good mail is a message of its own', async () => {
    const box = await swept();
    const headers = { 'Message-ID': '<shared@college.example>' };
    const ham = await kept(box, box.post.ham({ headers }));
    await junked(box, box.post.spam({ headers }));
    await expectSettled(box);
    await expectIn(box, 'INBOX', ham);
  });

  test('messages with no Message-ID or Received are told apart by their text', async () => {
    const box = await swept();
    const same = { from: 'news@win-big.test', subject: 'WIN', date: new Date() };
    const twins = [1, 2].map(() => box.post.spam({ ...same, headers: { 'Message-ID': null, Received: null } }));
    await expectSorted(box, { moved: twins });
    await box.owner.drag(twins[0], 'INBOX');
    await sweep(box);
    expect(twins.map(box.lessonOf)).toEqual(['strong ham', 'none']);
  });
}
