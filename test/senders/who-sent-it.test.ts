import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { expectNotTrusted, expectSorted, expectTrusted, kept, several, sweep } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot, sharedServer } from '../support/fixture.ts';
import { openMailbox } from '../support/mailbox.ts';
import { checked, mailboxBehind, send } from './delivery.ts';
import { PROVIDERS } from './servers.ts';

const FRIEND = 'bea@college.example';
const BOSS = 'boss@works.example';
const AUTOMATIC = { 'Auto-Submitted': 'auto-replied' };

describeOnDovecot.concurrent('who sent it', () => {
  for (const provider of ['iCloud', 'Fastmail']) {
    test(`a forged correspondent is moved where ${provider} writes a field for each check, and keeps their trust`, async ({
      stage,
    }) => {
      const server = PROVIDERS[provider];
      const box = await mailboxBehind(stage, { server });
      await send(box, { to: FRIEND });
      const from = (result, flags) => checked(box.post.spam({ from: FRIEND, flags }), result, server);
      await expectSorted(box, { stays: [from('pass')], moved: [from('fail')] });
      await box.owner.drag(await kept(box, from('fail', ['\\Seen'])), box.junk);
      await sweep(box);
      await expectSorted(box, { stays: [from('pass')] });
    });
  }

  test('a login without a domain is not every address that begins with it', async ({ onTestFinished }) => {
    const server = await sharedServer();
    const settings = { allow: ['info@bank.example', '@shop.example'] };
    const box = await openMailbox({ ...server, addUser: () => server.addUser('info') }, { settings });
    onTestFinished(() => box.close());
    const stays = ['info@bank.example', 'info@shop.example'].map((from) => box.post.spam({ from }));
    await expectSorted(box, { stays, moved: [box.post.spam()] });
  });

  test('mail that the owner passed on does not make its author an own address', async ({ stage }) => {
    const box = await stage.swept({ settings: { allow: ['@works.example'] } });
    await send(box, { from: BOSS, to: FRIEND });
    for (let n = 0; n < 3; n++) await send(box, { from: BOSS, headers: { 'Resent-From': box.user.user } });
    await expectTrusted(box, BOSS);
  });

  test('an address at an allowed domain of somebody else is no own address, whatever Sent holds', async ({ stage }) => {
    const box = await stage.swept({ settings: { allow: ['@works.example'] } });
    for (let n = 0; n < 3; n++) await send(box, { from: BOSS, to: FRIEND });
    await expectTrusted(box, BOSS);
  });

  test('an own address can be taken back', async ({ stage }) => {
    const box = await stage.swept();
    await send(box, { to: BOSS });
    for (let n = 0; n < 3; n++) await send(box, { from: BOSS, to: FRIEND });
    await expectNotTrusted(box, BOSS);
    expect(await stage.run(box, ['forget', BOSS])).toMatchObject({ status: 0 });
    await send(box, { from: BOSS, to: FRIEND });
    await send(box, { to: BOSS });
    await expectTrusted(box, BOSS);
  });

  test('out-of-office replies earn spammers no trust, and do not set the brake', async ({ stage }) => {
    const box = await stage.swept();
    const spammers = several(3, (n) => `offers${n}@win-big.test`);
    for (const to of spammers) await send(box, { to, headers: AUTOMATIC });
    await expectSorted(box, { moved: [...spammers.map((from) => box.post.spam({ from })), box.post.spam()] });
  });

  test('both spellings of an international domain are one, in the lists and in Sent', async ({ stage }) => {
    const settings = { allow: ['@xn--bcher-kva.example', '@müller.example'], block: ['a@xn--caf-dma.example'] };
    const box = await stage.swept({ settings });
    await send(box, { to: 'bea@xn--kln-sna.example' });
    const wanted = [
      'a@xn--bcher-kva.example',
      'a@bücher.example',
      'a@xn--mller-kva.example',
      'bea@xn--kln-sna.example',
    ];
    await expectSorted(box, {
      stays: wanted.map((from) => box.post.spam({ from })),
      moved: ['a@xn--caf-dma.example', 'a@café.example'].map((from) => box.post.ham({ from })),
    });
  });

  test('what the first format took from automatic replies and passed-on mail is mended', async ({ stage }) => {
    const spammer = 'offers@win-big.test';
    const box = await stage.fresh({ settings: { allow: ['@works.example'] } });
    for (const to of [spammer, FRIEND]) await send(box, { to, headers: AUTOMATIC });
    await send(box, { to: FRIEND });
    await send(box, { from: BOSS, to: 'tom@family.example' });
    await sweep(box);

    const file = join(box.account.stateDir, 'ledger.json');
    const { mailbox, cursors } = JSON.parse(readFileSync(file, 'utf8'));
    const trusted = [spammer, FRIEND, 'long-ago@choir.example'];
    const ledger = { version: 1, mailbox, entries: [], trials: { good: [], moves: [] }, trusted, own: [BOSS] };
    const known = cursors.filter(({ role }) => ['swept', 'junk', 'ordinary', 'sent'].includes(role));
    rmSync(join(box.account.stateDir, 'senders.json'), { force: true });
    writeFileSync(file, JSON.stringify({ ...ledger, cursors: known }));
    const stays = [FRIEND, BOSS, 'long-ago@choir.example'].map((from) => box.post.spam({ from }));
    await expectSorted(box, { stays, moved: [box.post.spam({ from: spammer })] });
  });
});
