import { expect, test } from 'vitest';
import { daysAgo } from '../../support/mailbox.ts';
import { expectIn, expectSettled, expectSorted, several, sweep } from '../steps.ts';

const READ = { flags: ['\\Seen'], date: daysAgo(20) };

export function firstSweep({ fresh }) {
  test('it learns from Junk and from read mail, and sweeps by that at once', async () => {
    const box = await fresh();
    const [filed, trashed] = several(2, () => box.post.ham(READ));
    const own = { ...READ, from: box.user.user, to: 'bea@choir.example', headers: { Received: null } };
    const [drafted, sent] = [box.post.ham({ ...own, flags: ['\\Seen', '\\Draft'] }), box.post.ham(own)];
    const unread = box.post.ham({ date: daysAgo(20) });
    await box.user.fill(box.archive, [filed]);
    await box.user.fill(box.trash, [trashed]);
    await box.user.fill(box.drafts, [drafted]);
    await box.user.fill(box.sent, [sent]);
    const report = await expectSorted(box, { stays: [unread, box.post.ham()], moved: [box.post.spam()] });
    expect(report.learned).toEqual({ spam: box.past.spam.length, ham: box.past.ham.length + 1 });
    expect([box.past.spam[0], box.past.ham[0], filed].map(box.lessonOf)).toEqual(['weak spam', 'weak ham', 'weak ham']);
    expect([trashed, drafted, sent, unread].map(box.lessonOf)).toEqual([
      'inferred ham',
      'none',
      'none',
      'inferred ham',
    ]);
    await expectSettled(box);
  });

  test('in a large mailbox it takes the newest 500 spam and 1,000 good messages from all senders', async () => {
    const box = await fresh({ past: false });
    const rare = several(30, () => box.post.ham(READ));
    const busy = several(1050, () => box.post.ham({ ...READ, headers: { 'List-Id': '<chat.lists.example>' } }));
    const spam = several(510, () => box.post.spam({ date: daysAgo(1) }));
    await box.user.fill('INBOX', [...rare, ...busy]);
    await box.user.fill(box.junk, spam);
    const { learned } = await sweep(box);
    expect(learned.spam).toBe(500);
    expect(learned.ham).toBeLessThanOrEqual(1000);
    expect(new Set(rare.map(box.lessonOf))).toEqual(new Set(['weak ham']));
    expect([spam[9], spam[10]].map(box.lessonOf)).toEqual(['none', 'weak spam']);

    // Recent Junk is noted even where it is not learnt, so taking it out is a rescue.
    await box.owner.drag(spam[0], 'INBOX', { from: box.junk });
    expect(await sweep(box)).toMatchObject({ moved: 0, learned: { spam: 0, ham: 1 } });
  });

  test('with no past it moves nothing, and says what it lacks', async () => {
    const box = await fresh({ past: false });
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    expect(await sweep(box)).toMatchObject({ moved: 0, missing: expect.stringMatching(/\w/) });
    await expectIn(box, 'INBOX', spam);
  });
}
