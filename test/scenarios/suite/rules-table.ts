import { expect, test } from 'vitest';
import { DRAGS } from '../../support/owner.ts';
import {
  expectIn,
  expectNotTrusted,
  expectSettled,
  expectSorted,
  expectTrusted,
  halfMoved,
  junked,
  KEYWORD,
  kept,
  NOTHING,
  rescued,
  sweep,
} from '../steps.ts';

export function rulesTable({ swept, keywords }) {
  test('new spam goes to Junk unread with our keyword alone, good mail is untouched, and neither teaches', async () => {
    const box = await swept();
    const [ham, spam] = [box.post.ham(), box.post.spam()];
    const report = await expectSorted(box, { stays: [ham], moved: [spam] });
    expect(report).toMatchObject({ checked: 2, learned: { spam: 0, ham: 0 } });
    expect(await box.owner.flagsOf(spam)).toEqual(keywords ? [KEYWORD] : []);
    expect(await box.owner.flagsOf(ham)).toEqual([]);
    await expectSettled(box);
    expect([box.lessonOf(ham), box.lessonOf(spam)]).toEqual(['none', 'none']);
  });

  test('what the provider puts in Junk is weak spam', async () => {
    const box = await swept();
    const spam = box.post.spam();
    await box.owner.deliver(spam, { folder: box.junk });
    expect(await sweep(box)).toMatchObject({ checked: 0, moved: 0, learned: { spam: 1, ham: 0 } });
    expect(box.lessonOf(spam)).toBe('weak spam');
    await expectSettled(box);
  });

  test.runIf(keywords)('unknown mail in Junk with our keyword teaches nothing', async () => {
    const box = await swept();
    const spam = box.post.spam({ flags: [KEYWORD] });
    await box.owner.deliver(spam, { folder: box.junk });
    await expectSettled(box);
    expect(box.lessonOf(spam)).toBe('none');
  });

  test('mail delivered to an ordinary folder is not judged, and stays when the owner drags it to the inbox', async () => {
    const box = await swept();
    const spam = box.post.spam();
    await box.owner.deliver(spam, { folder: box.archive });
    expect(await sweep(box)).toMatchObject({ checked: 0, ...NOTHING });
    await expectIn(box, box.archive, spam);
    await box.owner.drag(spam, 'INBOX');
    expect(await sweep(box)).toMatchObject({ checked: 0, ...NOTHING });
    await expectIn(box, 'INBOX', spam);
  });

  test('a move that was never confirmed is finished without a second copy or a lesson', async () => {
    const box = await swept();
    const spam = await halfMoved(box, 'after');
    await sweep(box);
    await expectIn(box, box.junk, spam);
    await expectSettled(box);
    expect(box.lessonOf(spam)).toBe('none');
  });

  test.each(DRAGS)('a drag to Junk by %s is strong spam', async (by) => {
    const box = await swept();
    const missed = await kept(box);
    await box.owner.drag(missed, box.junk, { by });
    expect(await sweep(box)).toMatchObject({ moved: 0, learned: { spam: 1, ham: 0 } });
    expect(box.lessonOf(missed)).toBe('strong spam');
    await expectSettled(box);
  });

  test.each(DRAGS)('a rescue by %s is strong ham, stays, and makes the sender trusted', async (by) => {
    const box = await swept();
    const wanted = await junked(box);
    await box.owner.drag(wanted, 'INBOX', { by });
    expect(await sweep(box)).toMatchObject({ moved: 0, learned: { spam: 0, ham: 1 } });
    expect(box.lessonOf(wanted)).toBe('strong ham');
    await expectSettled(box, { backlog: true });
    await expectIn(box, 'INBOX', wanted);
    await expectTrusted(box, wanted.from);
  });

  test('a rescue of what the provider put in Junk turns its lesson round', async () => {
    const box = await swept();
    const wanted = box.post.ham();
    await box.owner.deliver(wanted, { folder: box.junk });
    await sweep(box);
    await box.owner.drag(wanted, 'INBOX');
    expect(await sweep(box)).toMatchObject({ moved: 0, learned: { spam: 0, ham: 1 } });
    expect(box.lessonOf(wanted)).toBe('strong ham');
  });

  test('a rescue counts even if the move was never confirmed', async () => {
    const box = await swept();
    const wanted = await halfMoved(box, 'after');
    // Without MOVE the original is still in the inbox.
    if ((await box.owner.where(wanted)).includes('INBOX')) await box.owner.delete(wanted, { from: 'INBOX' });
    await box.owner.drag(wanted, 'INBOX');
    await sweep(box);
    expect(box.lessonOf(wanted)).toBe('strong ham');
    await expectSettled(box, { backlog: true });
    await expectIn(box, 'INBOX', wanted);
  });

  test('dragging a rescued message back to Junk replaces its lesson and ends the trust', async () => {
    const box = await swept();
    const message = await rescued(box);
    await box.owner.drag(message, box.junk);
    expect(await sweep(box)).toMatchObject({ learned: { spam: 1, ham: 0 } });
    expect(box.lessonOf(message)).toBe('strong spam');
    await expectNotTrusted(box, message.from);
  });

  test('a drag from Junk to an ordinary folder is weak ham, and pins the message', async () => {
    const box = await swept();
    const filed = await junked(box);
    await box.owner.drag(filed, box.archive);
    expect(await sweep(box)).toMatchObject({ learned: { spam: 0, ham: 1 } });
    expect(box.lessonOf(filed)).toBe('weak ham');
    await box.owner.drag(filed, 'INBOX');
    expect(await sweep(box, { backlog: true })).toMatchObject({ moved: 0 });
    await expectIn(box, 'INBOX', filed);
  });

  test('spam that the owner files before its move is done teaches nothing, and is pinned', async () => {
    const box = await swept();
    const folder = await box.owner.create('Offers');
    await sweep(box);
    const filed = await halfMoved(box, 'before');
    await box.owner.drag(filed, folder);
    expect(await sweep(box)).toMatchObject(NOTHING);
    await expectIn(box, folder, filed);
    await box.owner.drag(filed, 'INBOX');
    expect(await sweep(box, { backlog: true })).toMatchObject(NOTHING);
    await expectIn(box, 'INBOX', filed);
  });

  test('filing good mail and fetching it back neither teaches nor has it judged again', async () => {
    const box = await swept();
    const ham = await kept(box);
    for (const folder of [box.archive, 'INBOX']) {
      await box.owner.drag(ham, folder);
      expect(await sweep(box)).toMatchObject({ checked: 0, ...NOTHING });
    }
  });

  test('a disappearance means nothing', async () => {
    const box = await swept();
    await junked(box);
    await box.owner.delete(await kept(box));
    await box.owner.purge(box.junk);
    await expectSettled(box);
  });
}
