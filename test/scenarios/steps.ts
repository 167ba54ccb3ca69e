import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { WRITES } from '../support/proxy.ts';

export const KEYWORD = 'MailsweepMoved';
export const TRANSFER = /^UID (MOVE|COPY)/;
export const NOTHING = { moved: 0, learned: { spam: 0, ham: 0 } };

export const inDays = (days) => Date.now() + days * DAY;
export const several = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** A sweep that must succeed. */
export async function sweep(box, options = {}) {
  const report = await box.sweep(options);
  expect({ ok: report.ok, error: report.error }).toEqual({ ok: true });
  return report;
}

export async function expectIn(box, folder, ...messages) {
  for (const message of messages) expect(await box.owner.where(message), message.subject).toEqual([folder]);
}

/** One more sweep finds nothing to do. */
export async function expectSettled(box, options = {}) {
  const lessons = box.lessons();
  box.proxy.clearRecord();
  expect(await sweep(box, options)).toMatchObject(NOTHING);
  expect(box.proxy.sent(WRITES)).toEqual([]);
  expect(box.lessons()).toEqual(lessons);
}

/** Delivers mail, and expects one sweep to move all of `moved` to Junk and none of `stays`. */
export async function expectSorted(box, { stays = [], moved = [] }, options = {}) {
  await box.owner.deliver([...stays, ...moved]);
  const report = await sweep(box, options);
  await expectIn(box, 'INBOX', ...stays);
  await expectIn(box, box.junk, ...moved);
  expect(report.moved).toBe(moved.length);
  return report;
}

/** A message that a sweep has left in the inbox. */
export async function kept(box, message = box.post.ham()) {
  await expectSorted(box, { stays: [message] });
  return message;
}

/** A message that a sweep has moved to Junk. */
export async function junked(box, message = box.post.spam()) {
  await expectSorted(box, { moved: [message] });
  return message;
}

/** A message that a sweep has moved, the owner has put back, and another sweep has found there. */
export async function rescued(box, message = box.post.spam()) {
  await box.owner.drag(await junked(box, message), 'INBOX');
  await sweep(box);
  return message;
}

/** Spam whose sweep lost the server just `before` or `after` the command that moves or copies it. */
export async function halfMoved(box, when) {
  const message = box.post.spam();
  await box.owner.deliver(message);
  box.proxy[when](TRANSFER, (_, link) => {
    box.proxy.outage = 'refusing';
    link.cut();
  });
  expect(await box.sweep()).toMatchObject({ ok: false, moved: 0 });
  box.proxy.heal();
  return message;
}

/** Spam from a trusted sender stays, while like spam from a stranger goes. */
export function expectTrusted(box, from) {
  return expectSorted(box, { stays: [box.post.spam({ from })], moved: [box.post.spam()] });
}

export function expectNotTrusted(box, from) {
  return expectSorted(box, { moved: [box.post.spam({ from })] });
}

/** The name, size and time of change of everything under a folder. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true }).map((name) => {
    const { size, mtimeMs } = statSync(join(folder, name));
    return { name, size, mtimeMs };
  });
}

/** The digests in the inbox: all that has no `Received`. */
export async function digestsIn(box) {
  const client = await box.owner.client();
  await client.mailboxOpen('INBOX', { readOnly: true });
  const rows = await client.fetchAll('1:*', { source: true });
  return rows.filter(({ source }) => !/^Received:/m.test(source.toString())).map(({ source }) => ({ raw: source }));
}
