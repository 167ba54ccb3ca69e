import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { afterASweep, idOf } from './desk.ts';

test('a forgotten lesson is gone, and keeping the message does not bring it back', async () => {
  const { box, ham, cli } = await afterASweep();
  await box.owner.answer(ham);
  await box.sweep({ now: Date.now() + DAY });
  expect(box.lessonOf(ham)).toBe('weak ham');
  expect((await cli('forget', idOf(ham))).status).toBe(0);
  await box.sweep({ now: Date.now() + 4 * DAY });
  expect(box.lessonOf(ham)).toBe('none');
  expect((await cli('forget', idOf(ham))).status).toBe(1);
});

test('a forgotten sender is judged like any other', async () => {
  const { box, cli } = await afterASweep();
  const [first, second] = [1, 2].map(() => box.post.spam({ from: 'pal@example.net' }));
  await box.owner.deliver(box.post.ham({ from: 'ann@example.org', to: 'pal@example.net' }), { folder: box.sent });
  await box.owner.deliver(first);
  expect((await box.sweep()).moved).toBe(0);
  expect((await cli('forget', 'Pal@Example.net')).status).toBe(0);
  await box.owner.deliver(second);
  expect((await box.sweep()).moved).toBe(1);
});

test('forgetting everything needs --yes without a terminal, and leaves nothing', async () => {
  const { box, cli } = await afterASweep();
  expect(await cli('forget', '--all')).toMatchObject({ status: 2, stderr: expect.stringContaining('--yes') });
  expect(box.lessons()).not.toEqual([]);
  expect((await cli('forget', '--all', 'test', '--yes')).status).toBe(0);
  expect(readdirSync(box.account.stateDir)).toEqual([]);
});
