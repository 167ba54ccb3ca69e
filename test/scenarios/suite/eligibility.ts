import { expect, test } from 'vitest';
import { daysAgo } from '../../support/mailbox.ts';
import { expectIn, expectSorted, inDays, KEYWORD, kept, NOTHING, several, sweep } from '../steps.ts';

const CLIENT_VERDICTS = ['$NotJunk', 'NotJunk', 'NonJunk'];

export function eligibility({ fresh, swept, keywords }) {
  test('spam that is read, flagged or answered stays', async () => {
    const box = await swept();
    const stays = ['\\Seen', '\\Flagged', '\\Answered'].map((flag) => box.post.spam({ flags: [flag] }));
    await expectSorted(box, { stays, moved: [box.post.spam()] });
  });

  test.runIf(keywords)('spam that has our keyword stays', async () => {
    const box = await swept();
    await expectSorted(box, { stays: [box.post.spam({ flags: [KEYWORD] })], moved: [box.post.spam()] });
  });

  test('the first sweep leaves spam that is more than 7 days old', async () => {
    const box = await fresh();
    const [old, recent] = [7.1, 6.9].map((days) => box.post.spam({ date: daysAgo(days) }));
    await expectSorted(box, { stays: [old], moved: [recent] });
  });

  test('after a long pause, the 7 days count back from the previous sweep', async () => {
    const box = await swept();
    const [old, recent] = [7.1, 6.9].map((days) => box.post.spam({ date: daysAgo(days) }));
    await expectSorted(box, { stays: [old], moved: [recent] }, { now: inDays(30) });
  });

  test('age is by the date of arrival, whatever the Date field says', async () => {
    const box = await swept();
    const old = box.post.spam({ date: daysAgo(20), headers: { Date: new Date().toUTCString() } });
    const backdated = box.post.spam({ headers: { Date: 'Tue, 1 May 2001 10:00:00 +0000' } });
    await expectSorted(box, { stays: [old], moved: [backdated] });
  });

  test.runIf(keywords)('a client’s "not junk" protects only mail from before the first sweep', async () => {
    const box = await fresh();
    const passed = (date) => CLIENT_VERDICTS.map((flag) => box.post.spam({ flags: [flag], date }));
    await expectSorted(box, { stays: passed(daysAgo(1)), moved: [box.post.spam()] });
    await expectSorted(box, { moved: passed(new Date(Date.now() + 2000)) });
  });

  test.runIf(keywords)('a client’s "not junk" protects mail when something passed through Junk unseen', async () => {
    const box = await swept();
    const wanted = box.post.spam({ date: new Date(Date.now() + 2000) });
    await box.owner.deliver(wanted, { folder: box.junk });
    await box.owner.mark(wanted, ['$NotJunk']);
    await box.owner.drag(wanted, 'INBOX');
    await expectSorted(box, { moved: [box.post.spam()] });
    await expectIn(box, 'INBOX', wanted);
  });

  test('a message is judged once, though the filter learns more', async () => {
    const box = await swept();
    const first = box.post.ham();
    const second = await kept(box, box.post.again(first));
    await box.owner.drag(await kept(box, first), box.junk);
    expect(await sweep(box)).toMatchObject({ checked: 0, moved: 0, learned: { spam: 1 } });
    await expectIn(box, 'INBOX', second);
  });

  test('mail that came while there was too little to judge by is judged once there is enough', async () => {
    const box = await swept({ past: false });
    const [ham, spam] = [box.post.ham(), box.post.spam()];
    const early = await expectSorted(box, { stays: [ham, spam] });
    expect(early).toMatchObject({ ...NOTHING, missing: expect.any(String) });
    await box.user.fill(
      'INBOX',
      several(60, () => box.post.ham({ flags: ['\\Seen', '\\Answered'] })),
    );
    await box.user.fill(
      box.junk,
      several(40, () => box.post.spam()),
    );
    await sweep(box);
    await expectIn(box, box.junk, spam);
    await expectIn(box, 'INBOX', ham);
  });
}
