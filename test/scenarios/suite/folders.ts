import { expect, test } from 'vitest';
import { expectIn, expectSettled, expectSorted, expectTrusted, junked, NOTHING, sweep } from '../steps.ts';

export function folders({ fresh, swept, labels }) {
  // Where folders are labels, whatever leaves Junk for a label also shows up in All Mail.
  test.skipIf(labels)('a drag from Junk to a folder that is not ordinary teaches nothing', async () => {
    const box = await fresh();
    const others = [box.trash, box.drafts, box.sent];
    const child = [box.junk, 'Old'].join(box.user.separator);
    for (const name of [child, 'Spam', 'Papierkorb', 'Samples']) others.push(await box.owner.create(name));
    box.settings.ignoreFolders = [others.at(-1)];
    const moved = others.map(() => box.post.spam());
    await expectSorted(box, { moved });
    for (const [n, folder] of others.entries()) await box.owner.drag(moved[n], folder, { from: box.junk });
    await expectSettled(box);
  });

  test.skipIf(labels)('a drag into a new or renamed folder teaches, and renaming it does not', async () => {
    const box = await swept();
    const [early, late] = [await junked(box), await junked(box)];
    const created = await box.owner.create('Receipts');
    await box.owner.drag(early, created);
    expect(await sweep(box)).toMatchObject({ learned: { ham: 1 } });
    const renamed = await box.owner.rename(created, 'Bills');
    expect(await sweep(box)).toMatchObject(NOTHING);
    await box.owner.drag(late, renamed);
    await sweep(box);
    expect([early, late].map(box.lessonOf)).toEqual(['weak ham', 'weak ham']);
  });

  test('further folders are swept when the account lists them, and a rescue to one sticks', async () => {
    const box = await fresh();
    const [listed, other] = [await box.owner.create('Shop'), await box.owner.create('Club')];
    box.settings.sweepFolders = [listed];
    await sweep(box);
    const [spam, ham, unswept] = [box.post.spam(), box.post.ham(), box.post.spam()];
    await box.owner.deliver([spam, ham], { folder: listed });
    await box.owner.deliver(unswept, { folder: other });
    expect(await sweep(box)).toMatchObject({ checked: 2, moved: 1 });
    await expectIn(box, box.junk, spam);
    await expectIn(box, other, unswept);
    await box.owner.drag(spam, listed);
    await sweep(box, { backlog: true });
    await expectIn(box, listed, spam, ham);
    expect(box.lessonOf(spam)).toBe('strong ham');
  });

  test.skipIf(labels)('Trash and Sent can be any folders that the account names', async () => {
    const box = await fresh();
    const [trashFolder, sentFolder] = [await box.owner.create('Heap'), await box.owner.create('Mine')];
    Object.assign(box.settings, { trashFolder, sentFolder });
    await box.owner.drag(await junked(box), trashFolder);
    await box.owner.deliver(box.post.ham({ from: box.user.user, to: 'friend@win-big.test' }), { folder: sentFolder });
    await expectSettled(box);
    await expectTrusted(box, 'friend@win-big.test');
  });

  test.skipIf(labels)('spam goes to the folder that the account names', async () => {
    const box = await fresh({ past: { ham: 60, spam: 0 } });
    box.junk = box.settings.junkFolder = await box.owner.create('Quarantine');
    await box.user.fill(
      box.junk,
      Array.from({ length: 40 }, () => box.post.spam()),
    );
    await junked(box);
  });
}
