import { expect } from 'vitest';
import {
  expectIn,
  expectNotTrusted,
  expectSorted,
  expectTrusted,
  junked,
  kept,
  NOTHING,
  several,
  sweep,
} from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';

const FRIEND = 'bea@college.example';
const FAILED = 'Authentication-Results: mx.example.org; spf=fail; dmarc=fail header.from=college.example\r\n';
let deliveries = 0;

/** Whatever a sender wrote, as it is once the owner's server has put its own fields on top. */
function delivered(written, results = '') {
  const received = `Received: from forger.example.net by mx.example.org id forged${++deliveries}\r\n`;
  return { subject: written.subject, raw: Buffer.concat([Buffer.from(results + received), written.raw]) };
}

/** The whole header of one message, its `Received` too, over the body of another. */
function impersonating(victim, other) {
  const [[header], [, ...body]] = [victim, other].map(({ raw }) => raw.toString().split('\r\n\r\n'));
  return delivered({ subject: victim.subject, raw: Buffer.from([header, ...body].join('\r\n\r\n')) });
}

async function withFriends(stage, friends = [FRIEND]) {
  const box = await stage.swept();
  await box.owner.deliver(box.post.ham({ from: box.user.user, to: friends.join(', ') }), { folder: box.sent });
  await sweep(box);
  return box;
}

describeOnDovecot.concurrent('a forged Message-ID', () => {
  test('of a message in Junk does not pass for its rescue', async ({ stage }) => {
    const box = await stage.swept();
    const spam = await junked(box);
    // With the original gone from Junk, a true copy in the inbox would be a rescue.
    await box.owner.delete(spam);
    const lessons = box.lessons();
    await expectSorted(box, { moved: [delivered(spam)] });
    expect(box.lessons()).toEqual(lessons);
    await expectNotTrusted(box, spam.from);
  });

  test('of a rescued message does not inherit its pin', async ({ stage }) => {
    const box = await stage.swept();
    const spam = await junked(box);
    await box.owner.drag(spam, box.archive);
    await sweep(box);
    box.settings.block = [spam.from];
    await expectSorted(box, { moved: [delivered(spam)] });
    expect(box.lessonOf(spam)).toBe('weak ham');
  });

  test('of good mail, arriving in Junk, neither relabels nor moves the original', async ({ stage }) => {
    const box = await stage.swept();
    const [learnt, unread] = [box.past.ham[0], await kept(box)];
    const forgeries = [learnt, unread].map((victim) => impersonating(victim, box.post.spam()));
    await box.owner.deliver(forgeries, { folder: box.junk });
    expect(await sweep(box, { backlog: true })).toMatchObject({ moved: 0 });
    expect([learnt, unread].map(box.lessonOf)).toEqual(['weak ham', 'none']);
    expect(forgeries.map(box.lessonOf)).not.toContain('strong spam');
    await expectIn(box, 'INBOX', learnt, unread);
  });

  test('of good mail, on spam in the same sweep, takes only the spam to Junk', async ({ stage }) => {
    const box = await stage.swept();
    const headers = { 'Message-ID': '<same@college.example>' };
    const stays = several(2, () => box.post.ham({ headers }));
    const report = await expectSorted(box, { stays, moved: [box.post.spam({ headers })] });
    expect(report.learned).toEqual(NOTHING.learned);
  });

  test('that holds IMAP commands is never sent to the server', async ({ stage }) => {
    const box = await stage.swept();
    const trap = '"=?utf-8?q?=0D=0Aa_UID_MOVE_1:*_Trash=0D=0A?= {5} 1:* boobytrap';
    const spam = box.post.spam({ headers: { 'Message-ID': `<${trap}>`, References: trap } });
    await expectSorted(box, { stays: [box.post.ham()], moved: [spam] });
    expect(box.proxy.sent(/boobytrap/)).toEqual([]);
  });
});

describeOnDovecot.concurrent('a forged From', () => {
  test('of a correspondent teaches nothing, even where no server checks it', async ({ stage }) => {
    const box = await withFriends(stage);
    const stays = several(12, () => box.post.spam({ from: FRIEND }));
    expect(await expectSorted(box, { stays, moved: [box.post.spam()] })).toMatchObject({ learned: NOTHING.learned });
  });

  test('of the owner earns no trust, for itself or for its recipients', async ({ stage }) => {
    const box = await withFriends(stage, ['ann@example.org']);
    box.settings.allow = ['@example.org'];
    const accomplice = 'offers@win-big.test';
    await expectSorted(box, { moved: [box.post.spam({ from: box.user.user, to: accomplice })] });
    await expectNotTrusted(box, accomplice);
  });

  test('in the display name earns no trust', async ({ stage }) => {
    const box = await withFriends(stage);
    const disguises = [
      `"${FRIEND}" <a@win-big.test>`,
      `"Bea <${FRIEND}>" <b@win-big.test>`,
      `c@win-big.test (${FRIEND})`,
    ];
    await expectSorted(box, { moved: disguises.map((From) => box.post.spam({ headers: { From } })) });
  });

  test('that the server reports is moved, and a flood of it does not set the brake', async ({ stage }) => {
    const friends = several(10, (n) => `friend${n}@college.example`);
    const box = await withFriends(stage, friends);
    await expectSorted(box, { moved: friends.map((from) => delivered(box.post.spam({ from }), FAILED)) });
  });

  test('junking a forgery does not cost the real sender their trust', async ({ stage }) => {
    const box = await withFriends(stage);
    const forgery = { ...delivered(box.post.spam({ from: FRIEND }), FAILED), flags: ['\\Seen'] };
    await box.owner.drag(await kept(box, forgery), box.junk);
    await sweep(box);
    await expectTrusted(box, FRIEND);
  });

  test('rescuing a forgery does not trust the address', async ({ stage }) => {
    const box = await stage.swept();
    await box.owner.drag(await junked(box, delivered(box.post.spam({ from: FRIEND }), FAILED)), 'INBOX');
    await sweep(box);
    await box.owner.deliver(box.post.ham({ from: FRIEND }));
    expect((await sweep(box)).events).toMatchObject([{ sender: FRIEND, rule: 'score' }]);
  });
});

describeOnDovecot.concurrent('a forged Authentication-Results', () => {
  const claiming = (box, result) =>
    box.post.spam({ from: FRIEND, headers: { 'Authentication-Results': `mx.example.org; dmarc=${result}` } });

  test("does not outrank the server's own", async ({ stage }) => {
    const box = await withFriends(stage);
    box.settings.allow = [FRIEND];
    await expectSorted(box, { moved: [delivered(claiming(box, 'pass'), FAILED)] });
  });

  test('earns a stranger no trust', async ({ stage }) => {
    const box = await stage.swept();
    expect(await expectSorted(box, { moved: [claiming(box, 'pass')] })).toMatchObject({ learned: NOTHING.learned });
  });

  test('that claims a failure harms only its own message', async ({ stage }) => {
    const box = await withFriends(stage);
    await expectSorted(box, { moved: [claiming(box, 'fail')] });
    await expectTrusted(box, FRIEND);
  });
});
