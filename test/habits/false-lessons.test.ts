import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectIn, expectSettled, expectSorted, inDays, several, sweep } from '../scenarios/steps.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';

const READ = { flags: ['\\Seen'], date: daysAgo(20) };
const lessonsOf = (box, messages) => [...new Set(messages.map(box.lessonOf))];

async function fillFolder(box, name, messages) {
  await box.owner.deliver(messages, { folder: await box.owner.create(name) });
  return messages;
}

describeOnDovecot('what must not be learnt', () => {
  test('folders of read spam are not learnt as good, whatever they are called and however large', async () => {
    const box = await freshMailbox({ past: { ham: 12, spam: 10 } });
    const spam = [
      ...(await fillFolder(
        box,
        'Evidence',
        several(70, () => box.post.spam(READ)),
      )),
      ...(await fillFolder(
        box,
        'Rubbish2',
        several(20, () => box.post.spam(READ)),
      )),
    ];
    const filed = await fillFolder(
      box,
      'Family',
      several(20, () => box.post.ham(READ)),
    );
    await expectSorted(box, { stays: [box.post.ham()], moved: several(5, () => box.post.spam()) });
    expect(lessonsOf(box, spam)).toEqual(['none']);
    expect(lessonsOf(box, filed)).toEqual(['weak ham']);
  });

  test('read spam in the inbox and good mail in Junk are doubted at the first sweep, and stay where they are', async () => {
    const box = await freshMailbox();
    const [spam, good] = [several(4, () => box.post.spam(READ)), several(4, () => box.post.ham({ date: daysAgo(20) }))];
    await box.user.fill('INBOX', spam);
    await box.user.fill(box.junk, good);
    const { events, moved } = await sweep(box);
    expect(lessonsOf(box, [...spam, ...good])).toEqual(['none']);
    const doubted = events.filter(({ action }) => action === 'doubted').map(({ sender }) => sender);
    expect(doubted.sort()).toEqual([...spam, ...good].map(({ from }) => from).sort());
    expect(moved).toBe(0);
  });

  test('spam that was opened before a sweep stays where it is, and is not learnt as good', async () => {
    const box = await sweptMailbox();
    const [spam, good] = [box.post.spam({ flags: ['\\Seen'] }), box.post.ham({ flags: ['\\Seen'] })];
    await expectSorted(box, { stays: [spam, good] });
    await sweep(box, { now: inDays(4) });
    expect([spam, good].map(box.lessonOf)).toEqual(['none', 'weak ham']);
    await expectIn(box, 'INBOX', spam);

    // The owner's word outranks the doubt.
    await box.owner.answer(spam);
    await sweep(box, { now: inDays(5) });
    expect(box.lessonOf(spam)).toBe('weak ham');
  });

  test('a run of good mail that the provider junks teaches nothing, and is listed', async () => {
    const box = await sweptMailbox();
    const [good, spam] = [several(10, () => box.post.ham()), box.post.spam()];
    await box.owner.deliver([...good, spam], { folder: box.junk });
    const { learned, events } = await sweep(box);
    expect(learned).toEqual({ ham: 0, spam: 1 });
    expect(events.filter(({ action }) => action === 'doubted')).toMatchObject(
      good.map(({ from }) => ({ sender: from })),
    );
    await expectSorted(box, { stays: several(10, () => box.post.ham()) });
  });

  test("Exchange's placeholders for calendar items teach nothing", async () => {
    const box = await freshMailbox();
    const placeholder = (n) => ({
      ...READ,
      raw: Buffer.from(
        `From: Microsoft Exchange Server\r\nTo: ann@example.org\r\nSubject: Abruf fehlgeschlagen: ${n}\r\n\r\nMeeting ${n}\r\n`,
      ),
    });
    const items = await fillFolder(box, 'Agenda', several(20, placeholder));
    expect((await sweep(box)).learned.ham).toBe(box.past.ham.length);
    expect(lessonsOf(box, items)).toEqual(['none']);
  });

  test('a folder that is added to ignoreFolders later loses its lessons', async () => {
    const box = await freshMailbox();
    const filed = await fillFolder(
      box,
      'Club',
      several(5, () => box.post.ham(READ)),
    );
    await sweep(box);
    expect(lessonsOf(box, filed)).toEqual(['weak ham']);
    box.settings.ignoreFolders = ['Club'];
    await sweep(box);
    expect(lessonsOf(box, filed)).toEqual(['none']);
    expect(lessonsOf(box, box.past.ham)).toEqual(['weak ham']);
    await expectSettled(box);
  });

  test('editing the pretrain corpus, in its index or in a message, rebuilds the model', async () => {
    const box = await freshMailbox();
    const text =
      'Quarterly walrus subscription invoice: tusks, flippers, herring and pack ice for the northern colony.';
    const folder = join(box.folder, 'corpus');
    const names = several(6, (n) => `${n}.eml`);
    const write = (given) => names.map((name) => writeFileSync(join(folder, name), box.post.ham(given).raw));
    const label = (word) => writeFileSync(join(folder, 'index'), names.map((name) => `${word} ${name}\n`).join(''));
    mkdirSync(folder);
    write({ text });
    label('ham');
    box.settings.pretrain = join(folder, 'index');
    await sweep(box);

    await box.owner.deliver(box.post.ham({ text }));
    const score = async () => (await sweep(box, { dryRun: true })).events.at(-1).score;
    const asGood = await score();
    label('spam');
    const asSpam = await score();
    write({ text: 'Something else altogether.' });
    expect(asSpam).toBeGreaterThan(asGood);
    expect(await score()).toBeLessThan(asSpam);
  });
});
