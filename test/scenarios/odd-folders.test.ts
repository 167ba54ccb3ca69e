import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';
import { expectIn, expectSettled, expectTrusted, junked, kept, several, sweep } from './steps.ts';

const READ = { flags: ['\\Seen'], date: daysAgo(20) };

function refuse(box, folder) {
  box.proxy.refuse(new RegExp(`^(SELECT|EXAMINE) "?${folder}`), 'NO [NOPERM] Not yours to read');
}

describeOnDovecot('a folder that the server will not open', () => {
  test('is named and passed over, and what came to it meanwhile teaches once it opens', async () => {
    const box = await freshMailbox();
    await box.owner.deliver(box.post.ham(READ), { folder: box.archive });
    refuse(box, box.archive);
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    const { status, stderr } = await runCli(['--config', box.config(), 'sweep']);
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringMatching(/Archive.*Not yours to read/) });
    await box.owner.drag(spam, box.archive, { from: box.junk });
    await junked(box);
    box.proxy.heal();
    await sweep(box);
    expect(box.lessonOf(spam)).toBe('weak ham');
  });

  test('fails the sweep if it was to be swept, while the inbox is swept all the same', async () => {
    const box = await freshMailbox({ settings: { sweepFolders: ['Shop'] } });
    await box.owner.create('Shop');
    await sweep(box);
    const [hidden, spam] = [box.post.spam(), box.post.spam()];
    await box.owner.deliver(hidden, { folder: 'Shop' });
    await box.owner.deliver(spam);
    refuse(box, 'Shop');
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 1, error: expect.stringContaining('Shop') });
    box.proxy.heal();
    await sweep(box);
    await expectIn(box, box.junk, hidden, spam);
  });
});

describeOnDovecot('folders without a mark', () => {
  const unmarked = { specialUse: false };

  test('a Bulk of newsletters that is larger than Junk is good mail', async () => {
    const box = await freshMailbox(unmarked);
    const newsletters = several(50, () => box.post.ham(READ));
    await box.user.fill(await box.owner.create('Bulk'), newsletters);
    expect(await sweep(box)).toMatchObject({ junkFolder: box.junk, learned: { spam: 40 } });
    expect(box.lessonOf(newsletters[0])).toBe('weak ham');
  });

  test('a lone Bulk that was taken for Junk stays so when the owner has read it all', async () => {
    const box = await freshMailbox({ ...unmarked, folders: { junk: 'Bulk' } });
    await sweep(box);
    const client = await box.owner.client();
    await client.mailboxOpen('Bulk');
    await client.messageFlagsAdd('1:*', ['\\Seen']);
    await junked(box);
  });

  test('Junk and Sent are found directly under the inbox', async () => {
    const box = await freshMailbox({ ...unmarked, folders: { junk: null, sent: null }, past: { ham: 60, spam: 0 } });
    [box.junk, box.sent] = [await box.owner.create(['INBOX', 'Spam']), await box.owner.create(['INBOX', 'Sent'])];
    await box.user.fill(
      box.junk,
      several(40, () => box.post.spam()),
    );
    await box.owner.deliver(box.post.ham({ from: box.user.user, to: 'pal@win-big.test' }), { folder: box.sent });
    await expectTrusted(box, 'pal@win-big.test');
  });

  test('where two clients have each made a Junk and a Sent, all of them count', async () => {
    const box = await freshMailbox(unmarked);
    const [spam, sent] = [await box.owner.create('Spam'), await box.owner.create('Sent Messages')];
    for (const [n, folder] of [box.sent, sent].entries()) {
      await box.owner.deliver(box.post.ham({ from: box.user.user, to: `pal${n}@win-big.test` }), { folder });
    }
    for (const n of [0, 1]) await expectTrusted(box, `pal${n}@win-big.test`);
    const missed = await kept(box);
    await box.owner.drag(missed, spam);
    await sweep(box);
    expect(box.lessonOf(missed)).toBe('strong spam');
  });

  test('the good lessons from a folder go when it turns out to be named for spam', async () => {
    const box = await freshMailbox({ settings: { sweepFolders: ['LearnSpam'] } });
    const collected = box.post.ham(READ);
    await box.owner.deliver(collected, { folder: await box.owner.create('LearnSpam') });
    await sweep(box);
    expect(box.lessonOf(collected)).toBe('weak ham');
    box.settings.sweepFolders = [];
    await sweep(box);
    expect(box.lessonOf(collected)).toBe('none');
  });

  test.each(['LearnSpam', 'TrainSpam', 'Phishing'])('read mail in %s is not good mail', async (name) => {
    const box = await freshMailbox();
    const collected = box.post.ham(READ);
    await box.owner.deliver(collected, { folder: await box.owner.create(name) });
    await box.owner.drag(await junked(box), name);
    await expectSettled(box);
    expect(box.lessonOf(collected)).toBe('none');
  });
});

describeOnDovecot('spamFolders', () => {
  test('an old collection is learnt, and summed up in one line', async () => {
    const box = await freshMailbox({ settings: { spamFolders: ['LearnSpam'] } });
    await box.user.fill(
      await box.owner.create('LearnSpam'),
      several(30, () => box.post.spam(READ)),
    );
    const { stdout } = await runCli(['--config', box.config(), 'sweep']);
    expect(stdout).toMatch(/learnt 70 spam.*\n.*\n.*30 messages in the "spamFolders"\.\n$/);
  });

  test('what lies or arrives there is spam, and nothing is moved in or out', async () => {
    const box = await sweptMailbox();
    const [lying, missed] = [box.post.spam(READ), await kept(box)];
    await box.owner.deliver(lying, { folder: await box.owner.create('Nasty') });
    box.settings.spamFolders = ['Nasty'];
    await box.owner.drag(missed, 'Nasty');
    expect(await sweep(box)).toMatchObject({ moved: 0, learned: { spam: 2 } });
    const [{ id }] = box.lessons().slice(-1);
    expect(await runCli(['--config', box.config(), 'undo', id])).toMatchObject({ status: 1 });
    await junked(box);
    await expectIn(box, 'Nasty', lying, missed);
    await box.owner.drag(missed, 'INBOX');
    await sweep(box);
    expect(box.lessonOf(missed)).toBe('strong ham');
  });
});
