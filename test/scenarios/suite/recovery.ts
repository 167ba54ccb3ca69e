import { expect, test } from 'vitest';
import {
  expectIn,
  expectSettled,
  halfMoved,
  inDays,
  junked,
  KEYWORD,
  kept,
  NOTHING,
  rescued,
  sweep,
} from '../steps.ts';

export function recovery({ swept, keywords }) {
  test('a move that never reached the server is made by the next sweep, despite our keyword', async () => {
    const box = await swept();
    const spam = await halfMoved(box, 'before');
    await expectIn(box, 'INBOX', spam);
    expect(await sweep(box)).toMatchObject({ ...NOTHING, moved: 1 });
    await expectIn(box, box.junk, spam);
    await expectSettled(box);
  });

  test.each(['read', 'flag'])('such a move is given up if the owner gets there first to %s it', async (act) => {
    const box = await swept();
    const spam = await halfMoved(box, 'before');
    await box.owner[act](spam);
    expect(await sweep(box)).toMatchObject({ moved: 0 });
    await box.owner.markUnread(spam);
    expect(await sweep(box)).toMatchObject({ moved: 0 });
    await expectIn(box, 'INBOX', spam);
  });

  test('after a UIDVALIDITY reset nothing is judged, moved or learnt twice, and sweeping goes on', async () => {
    const box = await swept();
    const [wanted, spam, missed] = [await rescued(box), await junked(box), await kept(box)];
    await box.owner.drag(missed, box.junk);
    await kept(box);
    const lessons = box.lessons();
    await box.resetUidValidity('INBOX', box.junk, box.archive);
    expect(await sweep(box)).toMatchObject({ checked: 0, ...NOTHING });
    expect(box.lessons()).toEqual(lessons);
    await expectSettled(box, { backlog: true });
    await expectIn(box, 'INBOX', wanted);
    await junked(box);
    await box.owner.drag(spam, 'INBOX');
    await sweep(box);
    expect(box.lessonOf(spam)).toBe('strong ham');
  });

  test('spam that arrives just before a reset is still swept', async () => {
    const box = await swept();
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    await box.resetUidValidity('INBOX', box.junk);
    expect(await sweep(box)).toMatchObject({ ...NOTHING, moved: 1 });
    await expectIn(box, box.junk, spam);
  });

  test('a message found on the other side after a reset is pinned and loses its lesson', async () => {
    const box = await swept();
    const [fromJunk, fromInbox] = [box.post.spam(), box.post.ham({ flags: ['\\Answered'] })];
    await box.owner.deliver(fromJunk, { folder: box.junk });
    await kept(box, fromInbox);
    await kept(box);
    expect([fromJunk, fromInbox].map(box.lessonOf)).toEqual(['weak spam', 'weak ham']);
    await box.owner.drag(fromJunk, 'INBOX');
    await box.owner.drag(fromInbox, box.junk);
    await box.resetUidValidity('INBOX', box.junk, box.archive);
    expect(await sweep(box)).toMatchObject(NOTHING);
    expect([fromJunk, fromInbox].map(box.lessonOf)).toEqual(['none', 'none']);
    expect(await sweep(box, { backlog: true })).toMatchObject({ moved: 0 });
    await expectIn(box, 'INBOX', fromJunk);
  });

  test('a rescue outlasts the pruning of the ledger', async () => {
    const box = await swept();
    const wanted = await rescued(box);
    await box.owner.mark(wanted, [KEYWORD], { on: false });
    await box.owner.deliver(box.post.ham());
    await sweep(box, { now: inDays(200) });
    box.settings.block = [wanted.from];
    expect(await sweep(box, { backlog: true, now: inDays(201) })).toMatchObject(NOTHING);
    await expectIn(box, 'INBOX', wanted);
  });

  test.runIf(keywords)('rescues outlast the state folder, and our own moves are not learnt after it', async () => {
    const box = await swept();
    const [ours, providers] = [await rescued(box), box.post.spam()];
    await box.owner.deliver(providers, { folder: box.junk });
    const spam = await junked(box);
    await box.owner.drag(providers, 'INBOX');
    await sweep(box);
    box.loseState();
    expect(await sweep(box, { backlog: true })).toMatchObject({ moved: 0 });
    await expectIn(box, 'INBOX', ours, providers);
    expect(box.lessonOf(spam)).toBe('none');
    await junked(box);
  });
}
