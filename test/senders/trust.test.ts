import { describe, expect, test } from 'vitest';
import { Senders } from '../../src/senders/senders.ts';
import { header, letter } from './letters.ts';
import { silentServer } from './servers.ts';

const ANN = 'ann@example.org';
const BOSS = 'boss@works.example';
let serial = 0;

const sent = (from, to, ...more) => header(`From: ${from}`, `To: ${to}`, `Message-ID: <${++serial}@x>`, ...more);
const ruleFor = (senders, from) => senders.rule(letter(silentServer(), from));

describe('the lists', () => {
  test('cover subdomains, and the narrowest entry wins', () => {
    const senders = Senders.empty({
      block: ['@shop.example', 'ads@bills.shop.example'],
      allow: ['@bills.shop.example'],
    });
    const from = ['a@mail.shop.example', 'a@eu.bills.shop.example', 'ads@bills.shop.example', 'a@myshop.example'];
    expect(from.map((address) => ruleFor(senders, address))).toEqual(['block', 'allow', 'block', undefined]);
  });

  test('do not take styled letters for the plain domain, whose DMARC policy was never looked up', () => {
    expect(ruleFor(Senders.empty({ allow: ['@shop.example'] }), 'a@ｓhop.example')).toBeUndefined();
  });
});

describe('an own address', () => {
  test("of a bare login is at the server's domain, or one that Sent shows", () => {
    const senders = Senders.empty({ user: 'Info', host: 'imap.example.org' });
    senders.noteSent(sent('info@firm.example', BOSS));
    const own = ['info@example.org', 'info@firm.example', 'info@bank.example'].map((one) => senders.isOwn(one));
    expect(own).toEqual([true, true, false]);
  });

  test('takes three messages, however often each is seen, and can be taken back for good', () => {
    const senders = Senders.empty({ user: ANN });
    const messages = [1, 2, 3].map(() => sent('alias@club.example', BOSS));
    for (const message of [0, 1, 0, 1]) senders.noteSent(messages[message]);
    expect(senders.isOwn('alias@club.example')).toBe(false);
    senders.noteSent(messages[2]);
    expect(senders.isOwn('alias@club.example')).toBe(true);
    expect(senders.forget('Alias@club.example').own).toBe(true);
    for (const message of messages) senders.noteSent(message);
    expect(senders.isOwn('alias@club.example')).toBe(false);
  });

  test.each([
    [`Resent-From: ${ANN}\r\nResent-To: bea@college.example`, ['bea@college.example']],
    [`Sender: ${ANN}`, ['crowd@far.example']],
    [`Delivered-To: ${ANN}`, []],
  ])('is never the author of mail with %j', (field, trusted) => {
    const senders = Senders.empty({ user: ANN });
    for (let n = 0; n < 5; n++) senders.noteSent(sent(BOSS, 'crowd@far.example', field));
    expect(senders.isOwn(BOSS)).toBe(false);
    expect(['bea@college.example', 'crowd@far.example'].filter((from) => ruleFor(senders, from))).toEqual(trusted);
  });
});

test.each([
  ['Auto-Submitted: auto-replied (vacation)', undefined],
  ['Auto-Submitted: Auto-Generated', undefined],
  ['X-Autoreply: yes', undefined],
  ['Precedence: auto_reply', undefined],
  ['Content-Type: multipart/report; report-type=disposition-notification', undefined],
  ['Precedence: bulk', undefined],
  ['X-Auto-Response-Suppress: All', undefined],
  ['Subject: Unsubscribe', undefined],
  ['Content-Type: text/calendar; method=REPLY', undefined],
  ['Auto-Submitted: no', 'trusted'],
])('a sent message with %s makes its recipient %s', (field, rule) => {
  const senders = Senders.empty({ user: ANN });
  senders.noteSent(sent(ANN, BOSS, field));
  expect(ruleFor(senders, BOSS)).toBe(rule);
});

test('trust of the first format loses only what Sent shows to be false', async () => {
  const trusted = ['spammer@x.test', 'both@x.test', 'rescued@x.test', 'long-ago@x.test', 'a@bücher.example'];
  const files = { 'ledger.json': JSON.stringify({ version: 1, trusted, own: [ANN, BOSS, 'old@club.example'] }) };
  const dir = { pathOf: String, read: async (name) => files[name], write: async (name, text) => (files[name] = text) };
  const open = () => Senders.open(dir, { user: ANN, host: '', allow: [], block: [] });
  await (await open()).save();
  const senders = await open();
  expect(senders.needsMending).toBe(true);

  const replies = trusted.slice(0, 3).map((to) => sent(ANN, to, 'Auto-Submitted: auto-replied'));
  senders.mend([...replies, sent(ANN, 'both@x.test, dragged@x.test'), sent(BOSS, ANN)], ['rescued@x.test']);
  await senders.save();
  const mended = await open();
  expect(mended.needsMending).toBe(false);
  expect([...trusted, 'dragged@x.test'].filter((from) => ruleFor(mended, from))).toEqual(trusted.slice(1));
  expect([BOSS, 'old@club.example'].map((address) => mended.isOwn(address))).toEqual([false, true]);
});
