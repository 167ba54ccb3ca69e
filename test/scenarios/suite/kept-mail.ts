import { expect, test } from 'vitest';
import { HOUR } from '../../../src/base/time.ts';
import { expectSettled, expectSorted, inDays, junked, kept, NOTHING, rescued, several, sweep } from '../steps.ts';

export function keptMail({ swept }) {
  test('answered or flagged mail is weak ham at the next sweep with new mail', async () => {
    const box = await swept();
    const [answered, flagged, read, unread] = several(4, () => box.post.ham());
    await expectSorted(box, { stays: [answered, flagged, read, unread] });
    await box.owner.answer(answered);
    await box.owner.flag(flagged);
    await box.owner.read(read);
    expect(await expectSorted(box, { stays: [box.post.ham()] })).toMatchObject({ learned: { spam: 0, ham: 2 } });
    expect([answered, flagged, read, unread].map(box.lessonOf)).toEqual(['weak ham', 'weak ham', 'none', 'none']);
  });

  test('without new mail, flags are looked at about once an hour', async () => {
    const box = await swept();
    const ham = await kept(box);
    await box.owner.answer(ham);
    await sweep(box, { now: Date.now() + 1.5 * HOUR });
    expect(box.lessonOf(ham)).toBe('weak ham');
  });

  test('read mail is weak ham if it is still in a watched folder after 3 days', async () => {
    const box = await swept();
    const mail = several(5, () => box.post.ham());
    const [left, filed, trashed, deleted] = mail;
    await expectSorted(box, { stays: mail });
    for (const message of [left, filed, trashed, deleted]) await box.owner.read(message);
    await box.owner.drag(filed, box.archive);
    await box.owner.drag(trashed, box.trash);
    await box.owner.drag(deleted, box.trash);
    await box.owner.delete(deleted);
    expect(await sweep(box, { now: inDays(2.9) })).toMatchObject(NOTHING);
    expect([left, filed].map(box.lessonOf)).toEqual(['none', 'none']);
    await sweep(box, { now: inDays(3.1) });
    expect(mail.map(box.lessonOf)).toEqual(['weak ham', 'weak ham', 'inferred ham', 'none', 'inferred ham']);
    await expectSettled(box, { now: inDays(4) });
  });

  test('keeping mail never overrides a drag, and reading Junk teaches nothing', async () => {
    const box = await swept();
    const [wanted, missed, spam] = [await rescued(box), await kept(box), await junked(box)];
    await box.owner.answer(missed);
    await box.owner.drag(missed, box.junk);
    for (const message of [wanted, spam]) await box.owner.read(message);
    await sweep(box, { now: inDays(4) });
    expect([wanted, missed, spam].map(box.lessonOf)).toEqual([
      'strong ham',
      'strong spam',
      expect.stringMatching(/none|inferred spam/),
    ]);
  });

  test('old mail that was learnt as good is relabelled by a drag to Junk', async () => {
    const box = await swept();
    const [old] = box.past.ham;
    expect(box.lessonOf(old)).toBe('weak ham');
    await box.owner.drag(old, box.junk);
    expect(await sweep(box)).toMatchObject({ learned: { spam: 1, ham: 0 } });
    expect(box.lessonOf(old)).toBe('strong spam');
  });
}
