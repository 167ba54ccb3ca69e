import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { HOUR } from '../../src/base/time.ts';
import { readHistory } from '../../src/store/history.ts';
import { openJson } from '../../src/store/json-file.ts';
import { SENDERS } from '../../src/store/senders.ts';
import { openStateDir } from '../../src/store/state-dir.ts';
import { digestsIn } from '../scenarios/steps.ts';
import { type FixtureOptions, freshMailbox, sharedServer } from '../support/fixture.ts';
import { openMailbox } from '../support/mailbox.ts';
import { digestOf } from '../support/owner.ts';
import { WRITES } from '../support/proxy.ts';
import { noKeywords } from '../support/quirks.ts';
import type { Box, Scene } from './scenes.ts';

/** Copying a mailbox with its UIDs and its state is many times quicker than setting it up again. */
function copyInto(box: Box, original: Box) {
  const [from, to] = [original, box].map(({ user }) => user.maildirOf('INBOX'));
  rmSync(to, { recursive: true });
  execFileSync('cp', ['-a', from, to]);
  for (const { account } of [original, box]) mkdirSync(account.stateDir, { recursive: true });
  for (const name of readdirSync(original.account.stateDir)) {
    const text = readFileSync(join(original.account.stateDir, name), 'utf8');
    writeFileSync(join(box.account.stateDir, name), text.replaceAll(original.user.user, box.user.user));
  }
}

async function learntBy(box: Box) {
  const dir = openStateDir(box.account.stateDir);
  const deeds = (await readHistory(dir)).filter(({ action }) => action !== 'kept');
  return {
    lessons: box
      .lessons()
      .map(({ id, label, strong }) => `${id} ${label} ${strong}`)
      .sort(),
    trusted: (await openJson(dir, SENDERS)).data.trusted.map(([address]) => address).sort(),
    history: deeds.map(({ id, action, cause }) => (action === 'digest' ? action : `${id} ${action} ${cause}`)).sort(),
  };
}

/** Every copy of every message, `\Deleted` or not, and what the account has learnt and recorded. */
async function outcomeOf(box: Box) {
  const copies = await box.owner.everything();
  // Each run writes a digest of its own.
  const ours = (await digestsIn(box)).map(digestOf);
  const mail = copies.map(
    ({ folder, digest, flags, date }) =>
      `${folder} ${ours.includes(digest) ? 'digest' : `${digest} ${date.getTime()}`} ${flags}`,
  );
  return { mail: mail.sort(), ...(await learntBy(box)) };
}

async function sweepTwice(box: Box, when: string) {
  expect((await box.sweep()).error, when).toBeUndefined();
  const learnt = await learntBy(box);
  box.proxy.clearRecord();
  // Hours later, so that it looks at everything again.
  const last = await box.sweep({ now: Date.now() + 2 * HOUR });
  expect(last, when).toMatchObject({ ok: true, moved: 0, learned: { spam: 0, ham: 0 } });
  expect(box.proxy.sent(WRITES), when).toEqual([]);
  expect(await learntBy(box), when).toEqual(learnt);
}

/** Sets a scene up and plays it once in peace, to see what every interrupted run must come to. */
export async function stage(scene: Scene, { past, settings, keywords, ...server }: FixtureOptions) {
  const original = await freshMailbox({ past, settings, keywords, ...server });
  const operation = await scene(original);
  const quirks = keywords === false ? [noKeywords] : [];
  const untouched = await outcomeOf(original);
  await original.owner.logOut();

  async function onCopy<Result>(work: (box: Box) => Promise<Result>) {
    const box = await openMailbox(await sharedServer(server), { past: false, settings, quirks });
    try {
      copyInto(box, original);
      return await work(box);
    } finally {
      await box.close();
    }
  }

  const { commands, finished } = await onCopy(async (box) => {
    expect(await operation.run(box)).toBe(true);
    const commands = box.proxy.sent(/^(?!LOGOUT)/);
    for (const [message, folder, lesson] of operation.cast) {
      expect([await box.owner.where(message), box.lessonOf(message)]).toEqual([[folder], lesson]);
    }
    const finished = await outcomeOf(box);
    const visible = finished.mail.filter((copy) => !copy.includes('\\Deleted'));
    expect(visible).toHaveLength(
      untouched.mail.filter((copy) => !copy.includes('\\Deleted')).length + (operation.digests ?? 0),
    );
    expect(finished.mail).toEqual(expect.arrayContaining(untouched.mail.filter((copy) => copy.includes('\\Deleted'))));
    return { commands, finished };
  });

  /** `interrupt` runs the operation, and says whether that reported success. With `again`, it is then run once more. */
  function survive(when: string, interrupt: (box: Box) => Promise<boolean>, again = false) {
    return onCopy(async (box) => {
      const succeeded = await interrupt(box);
      box.proxy.heal();
      if (succeeded) expect(await outcomeOf(box), `success reported ${when}`).toEqual(finished);
      const isOwed = !operation.requested || again || box.proxy.sent(WRITES).length > 0;
      if (again) expect(await operation.run(box), when).toBe(true);
      await sweepTwice(box, when);
      const outcome = await outcomeOf(box);
      expect(outcome, when).toEqual(isOwed || String(outcome.mail) !== String(untouched.mail) ? finished : untouched);
      return succeeded;
    });
  }

  return { operation, commands, survive };
}

export type Stage = Awaited<ReturnType<typeof stage>>;
