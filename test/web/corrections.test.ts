import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sweptMailbox } from '../support/fixture.ts';
import { about, startPage, textOf, until } from './site.ts';

/** Where the button with these words posts to. */
function actionOf({ body }, words) {
  const forms = Array.from(body.matchAll(/<form method="post" action="(.*?)">(.*?)<\/form>/gs));
  return forms.find(([, , button]) => textOf({ body: button }).trim() === words)?.[1].replaceAll('&amp;', '&');
}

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
