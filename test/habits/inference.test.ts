import { expect, test } from 'vitest';
import { ReplayMailbox } from '../../src/evaluate/owner.ts';
import { storedExamples } from '../../src/learning/trained-filter.ts';
import { identityOf } from '../../src/mail/identity.ts';
import { parseMessage } from '../../src/mail/parse.ts';
import { Senders } from '../../src/senders/senders.ts';
import { expectNotTrusted, expectSettled, expectSorted, inDays, junked, several, sweep } from '../scenarios/steps.ts';
import { runCli } from '../support/cli.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';
import { Post } from '../support/post.ts';

const OLD = { date: daysAgo(20) };

/** Such as `inferred spam` or `none`, for each message. */
async function gradesOf(box, ...messages) {
  const lessons = new Map([...(await storedExamples(box.account))].map((it) => [it.id, `${it.grade} ${it.label}`]));
  return messages.map(({ raw }) => lessons.get(identityOf(raw)) ?? 'none');
}

/** Spam that the owner opened before a sweep could move it, and then deleted. */
async function deleteSpam(box, spam) {
  await box.owner.deliver(spam, { flags: ['\\Seen'] });
  await sweep(box);
  for (const message of spam) await box.owner.drag(message, box.trash);
  return sweep(box);
}

describeOnDovecot('starting from any mailbox', () => {
  test.each([
    ['unread in the inbox', () => ['INBOX', []]],
    ['read in Trash', (box) => [box.trash, ['\\Seen']]],
  ])('good mail that is all %s is found, and the spam among it is not taken for good', async (_, placeOf) => {
    const box = await freshMailbox({ past: { ham: 0, spam: 40 } });
    const [folder, flags] = placeOf(box);
    const [good, spam] = [
      several(50, () => box.post.ham({ ...OLD, flags })),
      several(6, () => box.post.spam({ ...OLD, flags })),
    ];
    await box.user.fill(folder, [...good, ...spam]);
    const report = await expectSorted(box, { stays: [box.post.ham()], moved: [box.post.spam()] });
    expect(report).toMatchObject({ learned: { ham: 0, spam: 40 }, inferred: { ham: 50 } });
    expect(report.past).toContainEqual(expect.objectContaining({ folder, ham: 50 }));
    expect(await gradesOf(box, ...spam)).not.toContain('inferred ham');
    await expectSettled(box);
  });

  test('with an empty Junk, the spam in Trash is learnt and the good mail there is not taken for spam', async () => {
    const box = await freshMailbox({ past: { ham: 60, spam: 0 } });
    const [good, spam] = [several(10, () => box.post.ham(OLD)), several(30, () => box.post.spam(OLD))];
    await box.user.fill(box.trash, [...good, ...spam]);
    await expectSorted(box, { stays: [box.post.ham()], moved: [box.post.spam()] });
    expect(await gradesOf(box, ...spam)).toContain('inferred spam');
    expect(await gradesOf(box, ...good)).not.toContain('inferred spam');
  });
});

test('history with a sender comes from all the read mail of a first sweep, not only from its lessons', async () => {
  const [post, box] = [new Post(), new ReplayMailbox()];
  const verified = (from) => {
    const results = `mx.example.org; dmarc=pass header.from=${from.split('@')[1]}`;
    return { raw: Buffer.concat([Buffer.from(`Authentication-Results: ${results}\r\n`), post.ham({ from }).raw]) };
  };
  const senders = [
    ...several(6, () => 'news@harbour-bakery.org'),
    ...several(1000, (n) => `pat${n}@firm${n % 20}.org`),
  ];
  for (const from of senders) await box.deliver(verified(from), { place: 'INBOX', read: true }, OLD.date.getTime());
  const { events } = await box.sweep(Date.now());
  expect(events.filter(({ sender }) => sender === senders[0]).length).toBeLessThan(2);
  const standing = (await Senders.open(box.dir, box.account)).standing(await parseMessage(verified(senders[0]).raw));
  expect(standing).toMatchObject({ kept: 6, known: true });
});

describeOnDovecot('inferred lessons', () => {
  test('deleted spam is inferred to be spam, and that is withdrawn when it is put back', async () => {
    const box = await sweptMailbox();
    const spam = box.post.spam();
    expect(await deleteSpam(box, [spam])).toMatchObject({ learned: { spam: 0 }, inferred: { spam: 1 } });
    expect(await gradesOf(box, spam)).toEqual(['inferred spam']);
    await box.owner.drag(spam, 'INBOX');
    await sweep(box);
    expect(await gradesOf(box, spam)).toEqual(['none']);
  });

  test('a rescue withdraws what was inferred of that sender and of near-copies, and nothing else', async () => {
    const box = await sweptMailbox();
    const wanted = await junked(box);
    const { subject, text, from } = wanted;
    const spam = [box.post.spam({ from }), box.post.spam({ subject, text }), box.post.spam()];
    await deleteSpam(box, spam);
    expect(await gradesOf(box, ...spam)).toEqual(several(3, () => 'inferred spam'));
    await box.owner.drag(wanted, 'INBOX');
    await sweep(box);
    expect(await gradesOf(box, wanted, ...spam)).toEqual(['said ham', 'none', 'none', 'inferred spam']);
  });

  test('clearly good mail that is deleted or never opened is inferred to be good, and earns no trust', async () => {
    const box = await sweptMailbox();
    const [deleted, unopened] = several(2, () => box.post.ham());
    await expectSorted(box, { stays: [deleted, unopened] });
    await box.owner.read(deleted);
    await box.owner.drag(deleted, box.trash);
    expect(await sweep(box, { now: inDays(4) })).toMatchObject({ learned: { ham: 0 }, inferred: { ham: 2, spam: 0 } });
    await box.owner.read(unopened);
    await sweep(box, { now: inDays(5) });
    expect(await gradesOf(box, deleted, unopened)).toEqual(['inferred ham', 'seen ham']);
    await expectNotTrusted(box, deleted.from);
  });

  test('deleting mail that was read and kept leaves its lesson as it is', async () => {
    const box = await sweptMailbox();
    await box.owner.drag(box.past.ham[0], box.trash);
    await expectSettled(box);
    expect(await gradesOf(box, box.past.ham[0])).toEqual(['seen ham']);
  });
});

describeOnDovecot('an account that is not filtering well', () => {
  const codesOf = ({ warnings = [] }) => warnings.map(({ code }) => code);

  test('says that it cannot judge three days after its first sweep, if it has had mail', async () => {
    const [box, empty] = [await freshMailbox({ past: { ham: 3, spam: 0 } }), await freshMailbox({ past: false })];
    for (const days of [0, 2.9]) expect(codesOf(await sweep(box, { now: inDays(days) }))).toEqual([]);
    expect(codesOf(await sweep(box, { now: inDays(3.01) }))).toEqual(['cannot-judge']);
    for (const days of [0, 4]) expect(codesOf(await sweep(empty, { now: inDays(days) }))).toEqual([]);
  });

  test('says that the owner keeps deleting spam, until they have stopped for a week', async () => {
    const box = await sweptMailbox();
    expect(
      codesOf(
        await deleteSpam(
          box,
          several(2, () => box.post.spam()),
        ),
      ),
    ).toEqual([]);
    expect(
      codesOf(
        await deleteSpam(
          box,
          several(4, () => box.post.spam()),
        ),
      ),
    ).toEqual(['deleting-spam']);
    const { stdout } = await runCli(['status', '--config', box.config()]);
    expect(stdout).toMatch(/you deleted 6 messages that look like spam.*Move spam to Junk/s);
    expect(codesOf(await sweep(box, { now: inDays(8) }))).toEqual([]);
  });
});
