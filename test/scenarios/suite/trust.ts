import { expect, test } from 'vitest';
import {
  expectIn,
  expectNotTrusted,
  expectSettled,
  expectSorted,
  expectTrusted,
  kept,
  rescued,
  sweep,
} from '../steps.ts';

const results = (dmarc) => `mx.example.org; spf=pass; dmarc=${dmarc} header.from=win-big.test`;

function writeTo(box, to) {
  return box.owner.deliver(box.post.ham({ from: box.user.user, to, flags: ['\\Seen'] }), { folder: box.sent });
}

export function trust({ fresh, swept }) {
  test('people the owner has written to are trusted, before the first sweep or since', async () => {
    const box = await fresh();
    await writeTo(box, 'Old Friend <Old@win-big.test>');
    await expectTrusted(box, 'old@win-big.test');
    await writeTo(box, 'someone@works.example, new@win-big.test');
    await expectTrusted(box, 'NEW@win-big.test');
  });

  test('trust is by exact address', async () => {
    const box = await swept();
    await writeTo(box, 'friend@win-big.test');
    const posing = box.post.spam({ headers: { From: '"friend@win-big.test" <other@cash-now.test>' } });
    await expectSorted(box, { moved: [box.post.spam({ from: 'other@win-big.test' }), posing] });
  });

  test('the allow list takes addresses and whole domains, and nothing that only resembles them', async () => {
    const box = await swept({ settings: { allow: ['deals@cash-now.test', '@shop.test'] } });
    const from = (addresses) => addresses.map((address) => box.post.spam({ from: address }));
    await expectSorted(box, {
      stays: from(['deals@cash-now.test', 'anyone@shop.test']),
      moved: from(['more-deals@cash-now.test', 'anyone@myshop.test', 'anyone@shop.test.win-big.test']),
    });
  });

  test('trust does not hold where the topmost Authentication-Results reports a DMARC failure', async () => {
    const box = await swept({ settings: { allow: ['@win-big.test'] } });
    const spam = (top, lower) => {
      const headers = { 'Authentication-Results': `${results(top)}\nAuthentication-Results: ${results(lower)}` };
      return box.post.spam({ from: 'friend@win-big.test', headers });
    };
    await expectSorted(box, { stays: [spam('pass', 'fail')], moved: [spam('fail', 'pass')] });
  });

  test('the account’s own address is never trusted', async () => {
    const box = await swept({ settings: { allow: ['@example.org'] } });
    await writeTo(box, box.user.user);
    await expectNotTrusted(box, box.user.user);
  });

  test('dragging a correspondent’s mail to Junk ends the trust', async () => {
    const box = await swept();
    await writeTo(box, 'friend@win-big.test');
    await box.owner.drag(await kept(box, box.post.spam({ from: 'friend@win-big.test' })), box.junk);
    await sweep(box);
    await expectNotTrusted(box, 'friend@win-big.test');
  });

  test('the block list moves unread mail however good it looks, and teaches nothing', async () => {
    const box = await swept({ settings: { block: ['ex@family.example', '@pest.example'] } });
    const moved = ['ex@family.example', 'anyone@pest.example'].map((from) => box.post.ham({ from }));
    const stays = [box.post.ham(), box.post.ham({ from: 'ex@family.example', flags: ['\\Seen'] })];
    await expectSorted(box, { stays, moved });
    await expectSettled(box);
    expect(moved.map(box.lessonOf)).toEqual(['none', 'none']);
  });

  test('a dot after the domain does not get past the block list', async () => {
    const box = await swept({ settings: { block: ['@pest.example'] } });
    await expectSorted(box, { moved: [box.post.ham({ from: 'a@pest.example.' })] });
  });

  test('a rescue outranks the block list', async () => {
    const box = await swept({ settings: { block: ['@pest.example'] } });
    const wanted = await rescued(box, box.post.ham({ from: 'anyone@pest.example' }));
    await expectSettled(box, { backlog: true });
    await expectIn(box, 'INBOX', wanted);
  });
}
