import { expect } from 'vitest';
import { expectSorted, junked, kept, sweep } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { checked, mailboxBehind, named } from './delivery.ts';
import { saying, silentServer } from './servers.ts';

const BANK = named('Northbank', 'info@northbank.example');
const UNSUBSCRIBE = { 'List-Unsubscribe': '<https://shop.example/stop>' };
const LIST = { 'List-Id': '<talk.lists.example>', 'List-Post': '<mailto:talk@lists.example>' };

const rulesOf = ({ events }) => events.filter(({ action }) => action === 'moved').map(({ rule }) => rule);

describeOnDovecot.concurrent('history with a sender', () => {
  test('one drag of a newsletter junks its next issue and no receipt, and one rescue undoes that', async ({
    stage,
  }) => {
    const box = await mailboxBehind(stage);
    const issue = () => checked(box.post.ham(named('Shop News', 'hi@shop.example', UNSUBSCRIBE)));
    await box.owner.drag(await kept(box, issue()), box.junk);
    await sweep(box);
    const next = issue();
    const receipts = [named('Shop News', 'hi@shop.example'), named('Shop Orders', 'hi@shop.example', UNSUBSCRIBE)];
    const report = await expectSorted(box, { stays: receipts.map((it) => checked(box.post.ham(it))), moved: [next] });
    expect(rulesOf(report)).toEqual(['junked-newsletter']);
    await box.owner.drag(next, box.archive);
    await sweep(box);
    await kept(box, issue());
  });

  test('verified mail from an established domain is not moved on its words, until the owner junks it', async ({
    stage,
  }) => {
    const box = await mailboxBehind(stage);
    const from = (address, result) => checked(box.post.spam(named('IKEA', address)), result);
    const first = from('hi@ikea.com');
    await expectSorted(box, { stays: [first], moved: [from('hi@ikea.com', 'none'), from('ikea@gmail.com')] });
    await box.owner.drag(first, box.junk);
    await sweep(box);
    await junked(box, from('hi@ikea.com'));
  });

  test('a claimed pass verifies nothing where the server checks nothing', async ({ stage }) => {
    const box = await mailboxBehind(stage, { server: silentServer });
    const claim = { 'Authentication-Results': 'mx.example.org; dmarc=pass header.from=ikea.com' };
    await junked(box, checked(box.post.spam(named('IKEA', 'hi@ikea.com', claim)), 'pass', silentServer));
  });
});

describeOnDovecot.concurrent('impersonation', () => {
  test("a copy of the bank's mail is moved if it fails DMARC or comes from a look-alike", async ({ stage }) => {
    const box = await mailboxBehind(stage, { kept: [BANK, BANK, BANK] });
    const from = (address, result) => checked(box.post.ham(named('Northbank', address)), result);
    const report = await expectSorted(box, {
      stays: [from(BANK.from), from('info@northbank.co.uk')],
      moved: [from(BANK.from, 'fail'), from('info@northbenk.example'), from('info@northbank-secure.example')],
    });
    expect(rulesOf(report)).toEqual(Array(3).fill('impersonation'));
  });

  test('a failure of DMARC is excused by a verified list that the owner keeps mail from', async ({ stage }) => {
    const box = await mailboxBehind(stage, { kept: [BANK, BANK, BANK] });
    const post = (given, list) =>
      checked(box.post.ham({ ...given, headers: { ...given.headers, ...LIST } }), 'fail', () =>
        saying(`dkim=pass header.d=${list}; dmarc=fail`),
      );
    await kept(box, post({ from: 'tom@far.example', flags: ['\\Flagged', '\\Seen'] }, 'lists.example'));
    await sweep(box);
    await expectSorted(box, { stays: [post(BANK, 'lists.example')], moved: [post(BANK, 'evil.test')] });
  });
});
