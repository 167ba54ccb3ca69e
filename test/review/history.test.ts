import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { closeCalls } from '../../src/learning/stories.ts';
import { runCli } from '../support/cli.ts';
import { sweptMailbox } from '../support/fixture.ts';
import { writeConfig } from '../support/mailbox.ts';
import { afterASweep, idOf } from './desk.ts';

test('history lists moves and drags, and kept mail when asked', async () => {
  const { box, spam, otherSpam, ham, cli, json } = await afterASweep();
  const listed = async (...args) => (await json('history', ...args)).events.map(({ id, action }) => `${id} ${action}`);
  expect(await listed('--kept')).toEqual([`${idOf(ham)} kept`]);
  await box.owner.drag(ham, box.junk);
  await box.sweep();
  expect(await listed()).toEqual([`${idOf(spam)} moved`, `${idOf(otherSpam)} moved`, `${idOf(ham)} learnt`]);
  expect(await listed('--search', spam.from.toUpperCase())).toEqual([`${idOf(spam)} moved`]);
  expect(await listed('--since', '2999-01-01')).toEqual([]);
  expect((await cli('history', '--learned', '--since', '1h')).stdout).toMatch(/^[^\n]*you moved it to Junk\n$/);
  expect(await cli('history', '--since', 'soon')).toMatchObject({ status: 2, stderr: expect.stringContaining('1d') });
});

test('the digest of close calls prints nothing when there are none', async () => {
  const { cli } = await afterASweep();
  expect(await cli('history', '--since', '2999-01-01', '--close-calls')).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('close calls are the verdicts nearest the cut that the owner has not acted on', () => {
  const verdict = (id, score, rule = 'score') => ({ id, score, rule, cut: 0, action: score > 0 ? 'moved' : 'kept' });
  const clear = [-1, -1.1, -1.2, 1, 1.1, 1.2].map((score) => verdict(`clear ${score}`, score));
  const near = [
    verdict('under', -0.1),
    verdict('over', 0.05),
    verdict('trusted', 0.01, 'trusted'),
    verdict('fixed', 0.02),
  ];
  const events = [
    ...clear,
    ...near,
    { id: 'fixed', action: 'learnt', cause: 'rescued' },
    { id: 'over', action: 'learnt', cause: 'stayed' },
  ];
  expect(closeCalls(events).map(({ id }) => id)).toEqual(['over', 'under']);
});

test('explain gives the score, the cut, the rule and the evidence each way', async () => {
  const { spam, ham, cli, json } = await afterASweep();
  const { stdout } = await cli('explain', idOf(spam));
  expect(stdout).toMatch(/moved, because it scored over the cut \(score [\d.]+, cut -?[\d.]+\)/);
  expect(stdout).toContain('For spam');
  const kept = await json('explain', idOf(ham));
  expect(kept).toMatchObject({ subject: ham.subject, verdict: { spam: false }, events: [{ action: 'kept' }] });
  expect(kept.evidence.some(({ weight }) => weight < 0)).toBe(true);
});

test('explain says why spam was not moved, given its id or its file', async () => {
  const { box, cli } = await afterASweep();
  const spam = box.post.spam();
  box.settings.allow = [spam.from];
  await box.owner.deliver(spam);
  await box.sweep();
  const file = join(box.folder, 'message.eml');
  writeFileSync(file, spam.raw.toString().replaceAll('\r\n', '\n'));
  for (const given of [idOf(spam), file]) {
    expect((await cli('explain', given)).stdout).toContain('kept, because the sender is on the allow list');
  }
});

test('explain still tells the story of a purged message', async () => {
  const { box, spam, cli } = await afterASweep();
  await box.owner.purge(box.junk);
  const { status, stdout } = await cli('explain', idOf(spam));
  expect(status).toBe(0);
  expect(stdout).toMatch(/moved, because.*no longer where it was last seen/s);
});

test('an id that is in several accounts names them, and --account chooses', async () => {
  const boxes = [await sweptMailbox({ past: false }), await sweptMailbox({ past: false, settings: { name: 'work' } })];
  const message = boxes[0].post.ham();
  for (const box of boxes) {
    await box.owner.deliver(message);
    await box.sweep();
  }
  renameSync(boxes[1].account.stateDir, join(boxes[0].folder, 'state', 'work'));
  const explain = (...args) => runCli(['--config', writeConfig(...boxes), 'explain', idOf(message), ...args]);
  expect(await explain()).toMatchObject({
    status: 2,
    stderr: `mailsweep: ${idOf(message)} is in several accounts: test, work. Choose one with --account\n`,
  });
  expect(await explain('--account', 'work')).toMatchObject({ status: 0 });
});
