import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { identityOf } from '../../src/mail/identity.ts';
import { several } from '../scenarios/steps.ts';
import { runCli } from '../support/cli.ts';
import { sweptMailbox } from '../support/fixture.ts';
import { BLATANT, FIRST_CONTACTS, rawOf } from './modern-mail.ts';

test('with an empty Junk, a sweep moves blatant spam, keeps first contacts, and explain says why', async () => {
  const box = await sweptMailbox({ past: { ham: 30, spam: 0 } });
  const cli = (...args) => runCli(['--config', box.config(), ...args]);
  const [spam, good] = [BLATANT, FIRST_CONTACTS].map((drafts) => drafts.map((draft) => ({ raw: rawOf(draft) })));
  await box.owner.deliver([...good, ...spam]);
  expect((await cli('sweep')).status).toBe(0);
  for (const message of spam) expect(await box.owner.where(message)).toEqual([box.junk]);
  for (const message of good) expect(await box.owner.where(message)).toEqual(['INBOX']);

  const { stdout } = await cli('explain', identityOf(spam[0].raw).slice(0, 8));
  expect(stdout).toMatch(/Reasons\n(?: .*\n)*.*The name says PayPal, but it was sent from qzrtkvb\.top/);
});

test('after a drag, the rescue of a near-copy and the loss of the model, the next copy stays', async () => {
  const box = await sweptMailbox();
  const { subject, text } = box.post.spam();
  // From three addresses, so that the trust which a rescue earns plays no part.
  const [dragged, rescued, next] = [0, 1, 2].map(() => box.post.spam({ subject, text }));
  await box.owner.deliver({ ...dragged, flags: ['\\Seen'] });
  await box.sweep();
  await box.owner.drag(dragged, box.junk);
  await box.owner.deliver(rescued);
  await box.sweep();
  expect(await box.owner.where(rescued)).toEqual([box.junk]);
  await box.owner.drag(rescued, 'INBOX');
  await box.owner.deliver(several(15, () => box.post.ham({ flags: ['\\Answered'] })));
  await box.sweep();

  rmSync(join(box.account.stateDir, 'model.json'));
  await box.owner.deliver(next);
  await box.sweep();
  expect(await box.owner.where(next)).toEqual(['INBOX']);
});
