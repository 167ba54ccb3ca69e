import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { daysAgo } from '../../support/mailbox.ts';
import { WRITES } from '../../support/proxy.ts';
import { expectIn, expectSettled, expectSorted, filesIn, junked, KEYWORD, kept, sweep } from '../steps.ts';

const countsOf = ({ checked, moved, learned }) => ({ checked, moved, learned });

export function modes({ fresh, swept }) {
  test('a dry run before the first sweep reports what that sweep does, and leaves no state', async () => {
    const box = await fresh();
    await box.owner.deliver([box.post.ham(), box.post.spam(), box.post.spam()]);
    const dry = await sweep(box, { dryRun: true });
    expect(box.proxy.sent(WRITES)).toEqual([]);
    expect(existsSync(box.account.stateDir)).toBe(false);
    expect(dry).toMatchObject({ checked: 3, moved: 2 });
    expect(countsOf(await sweep(box))).toEqual(countsOf(dry));
  });

  test('a dry run with drags to learn changes nothing on the server or on disk', async () => {
    const box = await swept();
    const [wanted, missed] = [await junked(box), await kept(box)];
    await box.owner.drag(wanted, 'INBOX');
    await box.owner.drag(missed, box.junk);
    await box.owner.deliver(box.post.spam());
    const before = [await box.owner.everything(), filesIn(box.folder)];
    box.proxy.clearRecord();
    const dry = await sweep(box, { dryRun: true });
    expect(box.proxy.sent(WRITES)).toEqual([]);
    expect([await box.owner.everything(), filesIn(box.folder)]).toEqual(before);
    expect(countsOf(dry)).toEqual({ checked: 1, moved: 1, learned: { spam: 1, ham: 1 } });
    expect(countsOf(await sweep(box))).toEqual(countsOf(dry));
  });

  test('the backlog lifts the age limit, and nothing else', async () => {
    const box = await fresh({ settings: { allow: ['@shop.test'] } });
    const date = daysAgo(400);
    const old = box.post.spam({ date });
    const safe = [{ flags: ['\\Seen'] }, { flags: ['\\Flagged'] }, { from: 'news@shop.test' }];
    const stays = [box.post.ham({ date }), ...safe.map((draft) => box.post.spam({ date, ...draft }))];
    await expectSorted(box, { stays: [old, ...stays] });
    expect(await sweep(box, { backlog: true })).toMatchObject({ moved: 1 });
    await expectIn(box, box.junk, old);
    await expectIn(box, 'INBOX', ...stays);
  });

  test('the backlog judges unread kept mail again', async () => {
    const box = await swept({ settings: { allow: ['@shop.test'] } });
    const spam = await kept(box, box.post.spam({ from: 'news@shop.test' }));
    box.settings.allow = [];
    await expectSettled(box);
    expect(await sweep(box, { backlog: true })).toMatchObject({ moved: 1 });
    await expectIn(box, box.junk, spam);
  });

  test('an observing account records what it would move and learns from drags, but moves nothing', async () => {
    const box = await swept({ settings: { mode: 'observe' } });
    const spam = box.post.spam();
    await box.owner.deliver([box.post.ham(), spam]);
    const { checked, events } = await sweep(box);
    expect(checked).toBe(2);
    expect(events.filter(({ action }) => action === 'observed')).toMatchObject([{ subject: spam.subject }]);
    await expectIn(box, 'INBOX', spam);
    await box.owner.drag(spam, box.junk);
    await box.owner.drag(box.past.spam[0], 'INBOX');
    await sweep(box);
    expect([spam, box.past.spam[0]].map(box.lessonOf)).toEqual(['strong spam', 'strong ham']);
    // A rescue may still get our keyword.
    expect(box.proxy.sent(WRITES).filter((command) => !command.endsWith(`(${KEYWORD})`))).toEqual([]);
  });
}
