import { describe, expect, test } from 'vitest';
import { identityOf } from '../../src/mail/identity.ts';
import { correct } from '../../src/review/correct.ts';
import { hasDovecot } from '../support/dovecot.ts';
import { MOVE_SUPPORT } from '../support/server.ts';
import { afterASweep, idOf } from './desk.ts';

describe.each(hasDovecot ? MOVE_SUPPORT : ['move'])('where the server moves by %s', (moves) => {
  test('undo is a rescue: the message returns unread, teaches once and stays', async () => {
    const { box, spam, otherSpam, cli } = await afterASweep({ moves });
    expect(await cli('undo', idOf(spam))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('back in INBOX'),
    });
    expect(box.lessonOf(spam)).toBe('strong ham');
    expect(await box.sweep({ backlog: true })).toMatchObject({ ok: true, moved: 0, learned: { ham: 0, spam: 0 } });
    expect(await box.owner.where(spam)).toEqual(['INBOX']);
    expect(await box.owner.flagsOf(spam)).not.toContain('\\Seen');
    expect(await box.owner.where(otherSpam)).toEqual([box.junk]);
  });

  test('calling kept mail spam moves it and teaches as a drag does', async () => {
    const { box, ham } = await afterASweep({ moves });
    expect(await correct(box.account, [identityOf(ham.raw)], 'spam')).toMatchObject([{ outcome: 'done' }]);
    expect(await box.owner.where(ham)).toEqual([box.junk]);
    expect(box.lessonOf(ham)).toBe('strong spam');
  });
});

test('undo --last returns the last moves for good and teaches nothing, even after idle sweeps', async () => {
  const { box, spam, otherSpam, cli } = await afterASweep();
  await box.sweep();
  const lessons = box.lessons();
  expect((await cli('undo', '--last')).status).toBe(0);
  box.settings.block = [spam.from];
  expect(await box.sweep({ backlog: true })).toMatchObject({ ok: true, moved: 0 });
  expect([await box.owner.where(spam), await box.owner.where(otherSpam)]).toEqual([['INBOX'], ['INBOX']]);
  expect(box.lessons()).toEqual(lessons);
});

test('undo --last leaves alone what the owner has since put in Junk themselves', async () => {
  const { box, spam, otherSpam, cli } = await afterASweep();
  for (const folder of ['INBOX', box.junk]) {
    await box.owner.drag(spam, folder);
    await box.sweep();
  }
  expect((await cli('undo', '--last')).status).toBe(0);
  expect([await box.owner.where(spam), await box.owner.where(otherSpam)]).toEqual([[box.junk], ['INBOX']]);
});

test('undoing what the owner has just rescued moves nothing and still teaches once', async () => {
  const { box, spam, cli } = await afterASweep();
  await box.owner.drag(spam, 'INBOX');
  expect(await cli('undo', idOf(spam))).toMatchObject({ status: 0, stdout: expect.stringContaining('already') });
  expect(await box.owner.where(spam)).toEqual(['INBOX']);
  expect(box.lessonOf(spam)).toBe('strong ham');
});

test('undoing a purged message fails and teaches nothing', async () => {
  const { box, spam, cli } = await afterASweep();
  await box.owner.purge(box.junk);
  expect(await cli('undo', idOf(spam))).toMatchObject({ status: 1, stderr: expect.stringContaining('not found') });
  expect(box.lessonOf(spam)).toBe('none');
});

test('undo in observe mode rescues a message where it lies', async () => {
  const { box, spam, cli } = await afterASweep({ settings: { mode: 'observe' } });
  expect((await cli('undo', idOf(spam))).status).toBe(0);
  expect(box.lessonOf(spam)).toBe('strong ham');
});

test('undo without an id, or with an unknown one, is a mistake on the command line', async () => {
  const { cli } = await afterASweep();
  expect(await cli('undo')).toMatchObject({ status: 2, stderr: expect.stringContaining('--last') });
  expect(await cli('undo', 'ffffffff')).toMatchObject({ status: 2, stderr: expect.stringContaining('history') });
});
