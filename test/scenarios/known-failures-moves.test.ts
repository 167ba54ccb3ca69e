import { once } from 'node:events';
import { expect, test } from 'vitest';
import { runCli, startCli } from '../support/cli.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { expectIn, expectSettled, junked, NOTHING, rescued, several, sweep, TRANSFER } from './steps.ts';

describeOnDovecot('moves and runs that other filters got wrong', () => {
  test.each([
    ['uidplus', 0],
    ['neither', 1],
  ])('without MOVE (%s), other mail marked as deleted is still there', async (moves, leftovers) => {
    const box = await sweptMailbox({ moves });
    const [marked] = box.past.ham;
    await box.owner.mark(marked, ['\\Deleted']);
    const spam = await junked(box);
    expect(box.proxy.sent(/^(EXPUNGE|CLOSE|UID MOVE)/)).toEqual([]);
    await expectSettled(box);
    expect(await box.owner.copiesOf(marked)).toMatchObject([{ folder: 'INBOX', flags: ['\\Deleted', '\\Seen'] }]);
    expect(await box.owner.copiesOf(spam, 'INBOX')).toHaveLength(leftovers);
  });

  test.each(['uidplus', 'neither'])(
    'without MOVE (%s), a copy over quota leaves the original and fails',
    async (moves) => {
      const box = await sweptMailbox({ moves, quota: true });
      const spam = box.post.spam();
      await box.owner.deliver(spam);
      box.user.setQuota(1);
      expect(await box.sweep()).toMatchObject({ ok: false, moved: 0, error: expect.stringMatching(/quota/i) });
      await expectIn(box, 'INBOX', spam);
      box.user.setQuota(0);
      expect(await sweep(box)).toMatchObject({ moved: 1 });
      await expectIn(box, box.junk, spam);
    },
  );

  test.each([
    ['move', 'NO Not today'],
    ['move', 'OK Done'],
    ['uidplus', 'OK Done'],
  ])('a move that is not made (%s, "%s") is reported as failed and tried again', async (moves, answer) => {
    const box = await sweptMailbox({ moves });
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    box.proxy.refuse(TRANSFER, answer);
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 0 });
    await expectIn(box, 'INBOX', spam);
    box.proxy.heal();
    expect(await sweep(box)).toMatchObject({ ...NOTHING, moved: 1 });
    await expectIn(box, box.junk, spam);
  });

  test('a move that fails part of the way counts only what arrived', async () => {
    const box = await sweptMailbox();
    const spam = several(3, () => box.post.spam());
    await box.owner.deliver(spam);
    // RFC 6851, 3.3: a refusal does not mean that nothing was moved.
    box.proxy.rewriteCommand(TRANSFER, (text) => text.replace(/(\d+)\S*/, '$1'), { times: 1 });
    box.proxy.after(TRANSFER, () => box.proxy.refuse(TRANSFER));
    box.proxy.rewriteResponse(TRANSFER, (text) => text.replace(/^(\w+) OK .*/, '$1 NO Failed part of the way'));
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 1 });
    box.proxy.heal();
    expect(await sweep(box)).toMatchObject({ ...NOTHING, moved: 2 });
    await expectIn(box, box.junk, ...spam);
  });

  test('a run that is killed keeps its lessons, and its lock does not stop the next', async () => {
    const box = await freshMailbox();
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    const { child, ended } = startCli(['sweep', '--config', box.config()]);
    box.proxy.before(TRANSFER, async (_, link) => {
      child.kill('SIGKILL');
      await once(child, 'exit');
      link.cut();
    });
    expect(await ended).toMatchObject({ status: null });
    expect(await sweep(box)).toMatchObject({ ...NOTHING, moved: 1 });
    expect(box.lessons()).toHaveLength(box.past.ham.length + box.past.spam.length);
    await expectSettled(box);
  });

  test('a change of UIDVALIDITY moves and teaches nothing twice', async () => {
    const box = await sweptMailbox({ keywords: false });
    const [wanted, spam] = [await rescued(box), await junked(box)];
    await box.resetUidValidity('INBOX', box.junk);
    await expectSettled(box);
    expect([wanted, spam].map(box.lessonOf)).toEqual(['strong ham', 'none']);
  });

  test.each([
    ['wrong', 'not-the-password', /refused the password/],
    ['missing', { env: 'MAILSWEEP_TEST_UNSET' }, /MAILSWEEP_TEST_UNSET/],
  ])('a password that is %s ends in failure, with the cause', async (_, password, cause) => {
    const box = await freshMailbox({ past: false, settings: { password } });
    const { status, stdout, stderr } = await runCli(['sweep', '--config', box.config()]);
    expect(status).toBe(1);
    expect(stdout + stderr).toMatch(cause);
  });

  test('a dry run shows the verdicts that the sweep then reaches', async () => {
    const box = await freshMailbox();
    await box.owner.deliver([box.post.spam(), box.post.ham(), box.post.spam()]);
    const verdictsOf = ({ events }) =>
      events
        .filter(({ action }) => action !== 'learnt')
        .map(({ subject, score, action }) => [subject, score, action])
        .sort();
    const dry = verdictsOf(await sweep(box, { dryRun: true }));
    expect(dry).toHaveLength(3);
    expect(verdictsOf(await sweep(box))).toEqual(dry);
  });
});
