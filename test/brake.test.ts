import { expect } from 'vitest';
import { expectIn, expectSorted, inDays, several, sweep } from './scenarios/steps.ts';
import { test } from './service/stage.ts';
import { describeOnDovecot } from './support/fixture.ts';
import { WRITES } from './support/proxy.ts';

const FRIENDS = several(20, (n) => `friend${n}@college.example`);

/** The owner has written to each of `FRIENDS`. */
async function withFriends(stage) {
  const box = await stage.swept();
  await box.owner.deliver(box.post.ham({ from: box.user.user, to: FRIENDS.join(', ') }), { folder: box.sent });
  await sweep(box);
  return box;
}

/** Mail from correspondents: `bad` that the filter takes for spam, then `good` that it does not. */
const fromFriends = ({ post }, { bad = 0, good = 0 }, skip = 0) =>
  several(bad + good, (n) => post[n < bad ? 'spam' : 'ham']({ from: FRIENDS[(skip + n) % FRIENDS.length] }));

async function moved(box, count) {
  const spam = several(count, () => box.post.spam());
  await box.owner.deliver(spam);
  expect(await sweep(box)).toMatchObject({ moved: count });
  return spam;
}

async function rescue(box, messages) {
  for (const message of messages) await box.owner.drag(message, 'INBOX', { from: box.junk });
}

/** Gives the spam that the brake has held in the inbox. */
async function expectBraked(box, reason, options = {}) {
  const spam = box.post.spam();
  await box.owner.deliver(spam);
  expect(await box.sweep(options)).toMatchObject({ ok: false, moved: 0, error: expect.stringMatching(reason) });
  await expectIn(box, 'INBOX', spam);
  return spam;
}

describeOnDovecot('the brake', () => {
  test("goes on when over a fifth of correspondents' mail scores as spam, and says why", async ({ stage }) => {
    const box = await withFriends(stage);
    await box.owner.deliver(fromFriends(box, { bad: 5, good: 15 }));
    await expectBraked(box, /brake is on.*5 of the last 20 messages/);
    expect(box.proxy.sent(WRITES)).toEqual([]);
    const reason = expect.stringContaining('brake is on');
    expect(await stage.run(box, ['sweep', '--quiet'])).toMatchObject({ status: 1, stderr: reason });
    expect(await stage.run(box, ['status'])).toMatchObject({ status: 1, stdout: reason });
  });

  test('stays off at a fifth', async ({ stage }) => {
    const box = await withFriends(stage);
    await expectSorted(box, { stays: fromFriends(box, { bad: 4, good: 16 }), moved: [box.post.spam()] });
  });

  test('stays off for the first mistake or two', async ({ stage }) => {
    const box = await withFriends(stage);
    await expectSorted(box, { stays: fromFriends(box, { bad: 2 }), moved: [box.post.spam()] });
  });

  test('goes on when answered mail scores as spam', async ({ stage }) => {
    const box = await stage.swept();
    await box.owner.deliver(
      several(6, () => box.post.spam()),
      { flags: ['\\Seen', '\\Answered'] },
    );
    await expectBraked(box, /6 of the last 6 messages that you answered/);
  });

  test('is not needed at a first sweep where Junk is full of good mail, as that moves none', async ({ stage }) => {
    const box = await stage.fresh({ past: false });
    await box.user.fill(
      box.junk,
      several(60, () => box.post.ham()),
    );
    await box.user.fill(
      'INBOX',
      several(40, () => box.post.spam({ flags: ['\\Seen'] })),
    );
    await box.user.fill(
      'INBOX',
      several(12, () => box.post.ham({ flags: ['\\Seen', '\\Answered'] })),
    );
    await expectSorted(box, { stays: several(10, () => box.post.ham()) });
  });

  test("goes on at a first sweep, before anything is moved, if correspondents' mail scores as spam", async ({
    stage,
  }) => {
    const box = await stage.fresh();
    await box.owner.deliver(box.post.ham({ from: box.user.user, to: FRIENDS.join(', ') }), { folder: box.sent });
    await box.owner.deliver(fromFriends(box, { bad: 6 }));
    await expectBraked(box, /brake is on/);
  });

  test('goes on when the owner has rescued over a fifth of the recent moves', async ({ stage }) => {
    const box = await stage.swept();
    await rescue(box, (await moved(box, 10)).slice(0, 3));
    await expectBraked(box, /you rescued 3 of the last 10/);
  });

  test('goes on for rescues that come one at a time, with good mail judged rightly in between', async ({ stage }) => {
    const box = await withFriends(stage);
    const spam = await moved(box, 10);
    for (const message of spam.slice(0, 2)) {
      await rescue(box, [message]);
      await sweep(box);
      await box.owner.deliver(fromFriends(box, { good: 10 }));
      await sweep(box);
    }
    await rescue(box, [spam[2]]);
    await expectBraked(box, /you rescued 3 of the last 10/);
  });

  test('stays off for a tenth of the moves rescued, also as those moves grow old', async ({ stage }) => {
    const box = await stage.swept();
    await rescue(box, (await moved(box, 50)).slice(0, 5));
    await sweep(box, { now: inDays(6) });
    await sweep(box, { now: inDays(8) });
  });

  test('goes on learning, and lets go when the owner shows that the mail was spam', async ({ stage }) => {
    const box = await withFriends(stage);
    const suspects = fromFriends(box, { bad: 6 });
    await box.owner.deliver(suspects);
    const held = await expectBraked(box, /brake is on/);
    await box.owner.drag(suspects[0], box.junk);
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 0, learned: { spam: 1 } });
    for (const message of suspects.slice(1)) await box.owner.drag(message, box.junk);
    expect(await sweep(box)).toMatchObject({ moved: 1 });
    await expectIn(box, box.junk, held);
  });

  test('lets go when good mail is judged rightly again, and sweeps what it held', async ({ stage }) => {
    const box = await withFriends(stage);
    await box.owner.deliver(fromFriends(box, { bad: 6 }));
    const held = await expectBraked(box, /brake is on/);
    await box.owner.deliver(fromFriends(box, { good: 10 }, 6));
    await sweep(box);
    await expectIn(box, box.junk, held);
  });

  test('lets go when its evidence is a week old', async ({ stage }) => {
    const box = await withFriends(stage);
    await box.owner.deliver(fromFriends(box, { bad: 6 }));
    await expectBraked(box, /brake is on/);
    await expectBraked(box, /brake is on/, { now: inDays(6) });
    expect(await sweep(box, { now: inDays(8) })).toMatchObject({ moved: 2 });
  });

  test('lets a real flood of spam be swept, even one that forges a correspondent', async ({ stage }) => {
    const box = await withFriends(stage);
    await box.user.fill(
      'INBOX',
      several(300, () => box.post.spam()),
    );
    await box.user.fill(
      'INBOX',
      several(30, () => box.post.spam({ from: FRIENDS[0] })),
    );
    expect(await sweep(box)).toMatchObject({ moved: 300 });
  });
});
