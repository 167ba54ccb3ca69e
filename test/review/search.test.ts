import { expect, test } from 'vitest';
import { matcherFor, searchLineOf } from '../../src/review/search.ts';
import { runCli } from '../support/cli.ts';
import { sweptMailbox } from '../support/fixture.ts';
import { siteFor, subjectsIn } from '../web/site.ts';

const ID = '2024abcd2024abcd2024abcd';
const finds = (search, subject) =>
  matcherFor(search)(searchLineOf({ id: ID, name: 'Ann Lee', sender: 'al@example.org', subject }));

test.each([
  ['cafe noel', 'Café Noël'],
  ['Zürich', 'Zu\u0308rich'],
  ['istanbul', 'İSTANBUL'],
  ['ISPARTA', 'ısparta'],
  ['STRASSE', 'Straße'],
  ['straße', 'STRAẞE'],
  ['οδοσ', 'ΟΔΟΣ'],
  ['οδος', 'Οδοστρωτήρας'],
  ['soren lodz', 'Søren in Łódź'],
  ["don't", 'Don’t miss it'],
  ['don’t', "Don't miss it"],
  ['"your order"', 'Your\u00a0 order has left'],
  ['“your order”', 'Your order has left'],
  ['"your order', 'Your order has left'],
  ['invoice', '𝐈𝐧𝐯\u200b𝐨𝐢𝐜𝐞'],
  ['שלום', '\u200fשָׁלוֹם'],
  ['lee', ''],
  ['Ann Lee <al@example.org>', ''],
  ['"Ann Lee" <AL@example.org>,', ''],
  ['Lee, Ann<al@example.org>', ''],
  ['2024abcd', ''],
  [ID, ''],
])('a search for %s finds mail from Ann Lee about "%s"', (search, subject) => {
  expect(finds(search, subject)).toBe(true);
});

test.each([
  ['2024', 'Hello'],
  ['abcd', 'Hello'],
  ['"order your"', 'Your order'],
  ['"org hello"', 'Hello'],
  ['<', 'Hello'],
])('a search for %s does not find mail about "%s"', (search, subject) => {
  expect(finds(search, subject)).toBe(false);
});

test('the page and history find a sender by name, and a name hides no address', async () => {
  const box = await sweptMailbox({ past: false });
  const posing = box.post.ham({
    subject: 'Posing',
    headers: { From: `"help@bank.example ${'.'.repeat(80)}" <x@thief.test>` },
  });
  await box.owner.deliver([
    posing,
    box.post.ham({ subject: 'Lunch', headers: { From: '=?utf-8?q?Zo=C3=AB_Ng?= <z@example.net>' } }),
  ]);
  await box.sweep();
  const { get } = await siteFor(box);
  const history = (search) => runCli(['--config', box.config(), 'history', '--search', search]);
  expect(subjectsIn((await get('history?q=zoe+ng')).body)).toEqual(['Lunch']);
  expect((await history('zoe ng')).stdout).toMatch(/Zoë Ng <z@example.net> +Lunch/);
  expect((await history('bank')).stdout).toContain('<x@thief.test>');
  expect((await get('history?q=bank')).body).toContain('class="address">x@thief.test<');
  expect((await get('history?q=absent')).body).toContain('not its text');
  expect(await history('absent')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('not its text'),
  });
});
