import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOUR } from '../../src/base/time.ts';
import { afterASweep } from '../review/desk.ts';
import { sweptMailbox } from '../support/fixture.ts';
import { about, siteFor, startPage, subjectsIn, textOf, until } from './site.ts';

/** Where the button with these words posts to. */
function actionOf({ body }, words) {
  const forms = Array.from(body.matchAll(/<form method="post" action="(.*?)">(.*?)<\/form>/gs));
  return forms.find(([, , button]) => textOf({ body: button }).trim() === words)?.[1].replaceAll('&amp;', '&');
}

test.each([
  ['drops the connection at the login', (proxy) => proxy.cutBefore(/^(LOGIN|AUTHENTICATE)/)],
  ['hangs', (proxy) => proxy.stall(/^(LOGIN|AUTHENTICATE)/)],
  ['is cut off just after the move', (proxy) => proxy.cutAfter(/^UID MOVE/)],
])('when the server %s, "Not spam" is saved and the next sweep finishes it', async (_, fail) => {
  const { box, spam } = await afterASweep();
  const { get, post } = await siteFor(box);
  box.settings.timeoutSeconds = 2;
  fail(box.proxy);
  const answer = await post(`not-spam${about(box, spam)}`);
  expect([answer.status, textOf(answer)]).toEqual([202, expect.stringContaining('The next sweep finishes it')]);
  expect(textOf(await get())).toContain('You asked for this to be moved');
  box.proxy.heal();
  box.settings.timeoutSeconds = 20;
  await box.sweep();
  expect([await box.owner.where(spam), box.lessonOf(spam)]).toEqual([['INBOX'], 'strong ham']);
  expect(textOf(await get('history'))).not.toContain('You asked');
});

test('a rescued message that has since been deleted is said to be in Trash, or gone', async () => {
  const { box, spam, otherSpam } = await afterASweep();
  const { get, post } = await siteFor(box);
  for (const message of [spam, otherSpam]) await box.owner.drag(message, 'INBOX');
  await box.sweep();
  await box.owner.drag(spam, box.trash);
  await box.owner.delete(otherSpam);
  expect(textOf(await post(`not-spam${about(box, spam)}`))).toContain(`is in ${box.trash}`);
  expect(textOf(await post(`not-spam${about(box, otherSpam)}`))).toContain('deleted or purged');
  expect(textOf(await get('history'))).toMatch(/(?=.*In Trash)(?=.*Not found)/s);
});

test('close calls that have been deleted leave the page and the history command', async () => {
  const { box, spam, otherSpam, ham, json } = await afterASweep();
  const file = join(box.account.stateDir, 'history.json');
  const history = JSON.parse(readFileSync(file, 'utf8'));
  const verdicts = history.events.filter(({ rule }) => rule === 'score');
  for (const verdict of verdicts) verdict.score = verdict.cut + 0.001;
  history.events.push(...Array.from({ length: 9 }, (_, n) => ({ ...verdicts[0], id: `clear${n}`, score: 9 })));
  writeFileSync(file, JSON.stringify(history));
  const { get } = await siteFor(box);
  const closeCalls = async () => subjectsIn((await get()).body.split('id="moves"')[0]);
  expect(await closeCalls()).toHaveLength(3);
  await box.owner.drag(spam, box.trash);
  await box.owner.delete(ham);
  await box.sweep({ now: Date.now() + HOUR });
  expect(await closeCalls()).toHaveLength(1);
  expect((await json('history', '--close-calls')).events).toMatchObject([{ sender: otherSpam.from }]);
});

test.each(['accounts', 'defaults'])(
  '"Not spam" says that a block in %s stands, and offers to lift it',
  async (where) => {
    const box = await sweptMailbox({ settings: { block: ['@shop.example'] } });
    const receipt = box.post.ham({ from: 'orders@mail.shop.example' });
    await box.owner.deliver(receipt);
    await box.sweep();
    const config = box.config();
    const { block, ...account } = box.settings;
    if (where === 'defaults') writeFileSync(config, JSON.stringify({ defaults: { block }, accounts: [account] }));
    const { post } = await startPage(config, 'web');
    const rescued = await post(`not-spam${about(box, receipt)}`);
    expect(textOf(rescued)).toMatch(/Now in INBOX.*still blocked/s);
    expect(textOf(await post(actionOf(rescued, 'Unblock @shop.example')))).toContain('no longer blocked');
    expect(readFileSync(config, 'utf8')).not.toContain('shop.example');
  },
);

test('a running service follows a block made from a row, which offers no free mail host', async () => {
  const box = await sweptMailbox();
  const [first, second] = [1, 2].map(() => box.post.ham({ from: 'pest@gmail.com' }));
  await box.owner.deliver(first);
  await box.sweep();
  const { get, post, output } = await startPage(box.config(), 'run');
  const opened = await get(`message${about(box, first)}`);
  expect(actionOf(opened, 'Block @gmail.com')).toBeUndefined();
  expect((await post(`list${about(box, first)}&list=block&entry=%40gmail.com`)).status).toBe(409);
  const blocked = await post(actionOf(opened, 'Block pest@gmail.com'));
  expect(actionOf(blocked, 'Unblock pest@gmail.com')).toBeDefined();
  await until(() => output.stderr.includes('config reloaded'));
  await box.owner.deliver(second);
  await until(async () => (await box.owner.where(second)).join() === box.junk);
});
