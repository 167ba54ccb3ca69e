import { describe, expect, test } from 'vitest';
import SERVICES from '../../data/services.json' with { type: 'json' };
import { isEstablished, isFreeMail, isPlatform, serviceNamed } from '../../src/senders/domains.ts';
import { Senders } from '../../src/senders/senders.ts';
import { failing, header, keep, letter, passing, sendersBehind } from './letters.ts';
import { saying, silentServer } from './servers.ts';

const BANK = 'Northbank <info@northbank.example>';
const UNSUBSCRIBE = 'List-Unsubscribe: <https://shop.example/stop>';
const LIST = ['List-Id: <talk.lists.example>', 'List-Post: <mailto:talk@lists.example>', UNSUBSCRIBE];

function knowing(...froms) {
  const senders = sendersBehind();
  for (const from of froms) keep(senders, passing(from), { times: 3 });
  return senders;
}

describe('history with a sender', () => {
  test('counts each verified message of a domain once, and none for itself', () => {
    const senders = sendersBehind();
    for (const id of ['one', 'two', 'two']) senders.noteKept(id, passing(BANK), 1);
    keep(senders, letter(silentServer(), BANK));
    expect(senders.standing(passing(BANK))).toMatchObject({ kept: 2, known: false });
    senders.noteKept('three', passing('cards@mail.northbank.example'), 1);
    expect(senders.standing(passing(BANK))).toMatchObject({ kept: 3, known: true });
    expect(senders.standing(passing(BANK), 'two').kept).toBe(2);
    expect(senders.standing(letter(silentServer(), BANK))).toMatchObject({ kept: 0, known: false });
    senders.noteJunked('one', passing(BANK));
    senders.withdraw('two');
    expect(senders.standing(passing(BANK)).kept).toBe(1);
  });

  test('takes in mail that was kept before the layout was learnt', () => {
    const senders = Senders.empty();
    keep(senders, passing(BANK), { times: 3 });
    for (const from of ['a@a.example', 'b@b.example']) keep(senders, passing(from));
    expect(senders.standing(passing(BANK)).known).toBe(true);
  });

  test('is not lent by a free mail host, a platform or a list to its other users', () => {
    const senders = knowing('bea@gmail.com', 'Our Notary <dse@docusign.net>');
    keep(senders, passing('Bea <talk@lists.example>', LIST), { times: 3 });
    keep(senders, passing('"Bea (via Drive)" <shares@google.com>'), { times: 3 });
    const strangers = [
      passing('eve@gmail.com'),
      passing('Prize Office <dse@docusign.net>'),
      passing('Eve <talk@lists.example>', LIST),
      passing('"Eve (via Drive)" <shares@google.com>'),
    ];
    for (const origin of strangers) expect(senders.standing(origin)).toMatchObject({ kept: 0, established: false });
    expect(senders.standing(passing('bea@gmail.com')).known).toBe(true);
  });

  test('stays bounded, and keeps regular senders through a run of strangers', async () => {
    let saved = '';
    const dir = { pathOf: String, read: async () => undefined, write: async (_, text) => (saved = text) };
    const senders = await Senders.open(dir, { user: '', host: '', allow: [], block: [] });
    keep(senders, passing(BANK), { times: 50 });
    for (let n = 0; n < 5000; n++) keep(senders, passing(`a@d${n}.example`));
    await senders.save();
    expect(JSON.parse(saved).kept.length).toBeLessThanOrEqual(3000);
    expect(senders.standing(passing(BANK)).kept).toBe(20);
  });
});

describe('an established domain', () => {
  test('is no free mail host and no platform', () => {
    const shared = ['gmail.com', 'yahoo.co.uk', 'outlook.de', 'qq.com', 'onmicrosoft.com', 'sendgrid.net', 'bit.ly'];
    expect(shared.filter((domain) => isEstablished(domain) || !(isFreeMail(domain) || isPlatform(domain)))).toEqual([]);
    expect(['paypal.com', 'ikea.com', 'starbucks.com', 'zoom.us'].every(isEstablished)).toBe(true);
    expect(['example.test', 'eve.github.io', ''].some(isEstablished)).toBe(false);
  });

  test("stands behind verified mail until that sender is junked, and its advertising is another sender's", () => {
    const senders = sendersBehind();
    const [advert, receipt] = [passing('hi@ikea.com', UNSUBSCRIBE), passing('hi@ikea.com')];
    const established = () => [advert, receipt].map((origin) => senders.standing(origin).established);
    expect(senders.standing(letter(silentServer(), 'hi@ikea.com')).established).toBe(false);
    senders.noteJunked('forgery', failing('hi@ikea.com'));
    expect(established()).toEqual([true, true]);
    senders.noteJunked('advert', advert);
    expect(established()).toEqual([false, true]);
  });

  test('stands behind no address once the owner has junked three', () => {
    const senders = sendersBehind();
    const established = [1, 2, 3].map((n) => {
      senders.noteJunked(`spam ${n}`, passing(`offer${n}@ikea.com`));
      return senders.standing(passing('next@ikea.com')).established;
    });
    expect(established).toEqual([true, true, false]);
  });

  test('is found by its name in a display name, however that is spelt', () => {
    for (const name of ['PayPal Support', 'Pay Pal', 'PayPaI', '𝐏𝐚𝐲𝐏𝐚𝐥', 'Pаypаl', 'P\u200bayPal']) {
      expect(serviceNamed(name)?.domains, name).toContain('paypal.com');
    }
    expect(serviceNamed('Pineapple Farm')).toBeUndefined();
  });
});

describe('a junked newsletter', () => {
  const NEWS = 'Shop News <hi@shop.example>';

  test('is one address and name with List-Unsubscribe, until one rescue', () => {
    const senders = sendersBehind();
    senders.noteJunked('first', passing(NEWS, UNSUBSCRIBE));
    const others = [passing(NEWS), passing('Shop Orders <hi@shop.example>', UNSUBSCRIBE)];
    others.push(passing('Shop News <orders@shop.example>', UNSUBSCRIBE));
    expect(others.some((origin) => senders.standing(origin).junkedNewsletter)).toBe(false);
    expect(senders.standing(passing(NEWS, UNSUBSCRIBE)).junkedNewsletter).toBe(true);
    senders.noteRescued('second', passing(NEWS, UNSUBSCRIBE), 1, { trust: false });
    expect(senders.standing(passing(NEWS, UNSUBSCRIBE)).junkedNewsletter).toBe(false);
  });

  test('is not made by junking a forgery, or a post to a list', () => {
    const senders = sendersBehind();
    senders.noteJunked('forgery', letter(silentServer(), NEWS, UNSUBSCRIBE));
    senders.noteJunked('post', passing(NEWS, LIST));
    for (const more of [UNSUBSCRIBE, LIST]) expect(senders.standing(passing(NEWS, more)).junkedNewsletter).toBe(false);
  });
});

describe('a failure of DMARC', () => {
  const through = (bounce, from, ...more) =>
    letter(saying(`spf=pass smtp.mailfrom=${bounce}; dmarc=fail`), from, `Return-Path: <${bounce}>`, ...more);

  test('is a forgery in the name of a known domain only', () => {
    const senders = knowing(BANK, 'bea@gmail.com');
    expect(senders.standing(failing(BANK)).impersonation).toEqual({ kind: 'forged', domain: 'northbank.example' });
    for (const from of ['news@a.example', 'bea@gmail.com']) {
      expect(senders.standing(failing(from)).impersonation).toBeUndefined();
    }
  });

  test.each([
    ['list', 'talk-bounces@lists.example', LIST],
    ['forwarder', 'srs0=ab=cd=x.example=y@alumni.example', []],
    ['mailbox at a free mail host', 'ann+caf_=ann=example.org@gmail.com', []],
  ])('is excused by a verified %s, once the owner has kept mail from it', (_, bounce, fields) => {
    const senders = knowing(BANK);
    expect(senders.standing(through(bounce, BANK, fields)).impersonation).toBeDefined();
    keep(senders, through(bounce, 'bea@college.example', fields));
    expect(senders.standing(through(bounce, BANK, fields)).impersonation).toBeUndefined();
    expect(senders.standing(failing(BANK, fields)).impersonation).toBeDefined();
    expect(senders.standing(through('eve+caf_=ann@gmail.com', BANK, fields)).impersonation).toBeDefined();
  });

  test("is excused by the list that reports it, where most of the owner's mail comes through that list", () => {
    const byList = (domain, result) => [
      ...silentServer(),
      `Authentication-Results: lists.example; dmarc=${result} header.from=${domain}`,
    ];
    const senders = sendersBehind(byList);
    keep(senders, letter(byList('northbank.example', 'pass'), BANK, LIST), { times: 3 });
    expect(senders.standing(letter(byList('northbank.example', 'fail'), BANK, LIST)).impersonation).toBeUndefined();
    expect(senders.standing(letter(byList('northbank.example', 'fail'), BANK)).impersonation).toBeDefined();
  });

  test('is excused by a verified domain whose own mail the owner keeps only if it shows that it forwarded', () => {
    const senders = knowing(BANK, 'office@alumni.example');
    expect(senders.standing(through('srs0=a=b=c=d@alumni.example', BANK)).impersonation).toBeUndefined();
    expect(senders.standing(through('www@alumni.example', BANK)).impersonation).toBeDefined();
  });

  test("is not excused by the small service that sends a shop's newsletter", () => {
    const senders = knowing(BANK);
    const checks = saying('spf=pass smtp.mailfrom=b@mailer.example; dmarc=pass header.from=shop.example');
    keep(senders, letter(checks, 'news@shop.example', 'List-Id: <n.shop.example>'));
    expect(senders.standing(through('b@mailer.example', BANK)).impersonation).toBeDefined();
  });

  test('is not excused by a sending service that good mail uses too', () => {
    const senders = knowing(BANK);
    keep(senders, letter(saying('spf=pass smtp.mailfrom=b@amazonses.com'), 'a@club.example'));
    expect(senders.standing(through('b@amazonses.com', BANK, LIST)).impersonation).toBeDefined();
  });
});

describe('a look-alike', () => {
  const senders = knowing(BANK, 'Harbour Credit Union <a@hcu.example>', 'Chase <a@chase.com>');

  test.each([
    'Northbank <a@northbenk.example>',
    'North Bank <a@nortbank.test>',
    'Northbank <a@nrothbank.test>',
    'N0rthbank <a@n0rthbank.test>',
    'Northbank <a@nоrthbаnk.example>',
    'Northbank <a@north-bank.example>',
    'Northbank <a@northbank-zx.test>',
    'Northbank Security <a@northbank-security.test>',
    'Northbank <a@mynorthbank.test>',
    'Northbank <a@northbank-mail.test>',
    'Northbank <a@northbank24.test>',
    'Northbank <a@northbenk-secure.test>',
    'Northbank Fraud Team <a@northbank-fraud.test>',
    'Harbour Credit Union <a@hcu-statements.test>',
    'Northbank <a@northbank.example.verify.test>',
    'a@n0rthbank.test',
    'Harbour Credit Union <a@hcu-online.test>',
  ])('is what %s is', (from) => {
    expect(senders.standing(passing(from)).impersonation?.kind).toBe('look-alike');
  });

  test.each([
    'Northbank <a@northbank.co.uk>',
    'Northbank <a@mail.northbank.example>',
    'Northbank <a@northbank.zendesk.com>',
    'Northbank <a@surveys.test>',
    'Northbank <a@northbankmail.test>',
    'Northbank <a@northbanktravel.test>',
    'Chase Card <a@chasecard.chase>',
    'Northtank <a@northtank.example>',
    'Chase Plumbing <a@chaseplumbing.test>',
    'Purchase Office <a@purchase.test>',
    'Chase <a@jpmorganchase.com>',
  ])('is not what %s is', (from) => {
    expect(senders.standing(passing(from)).impersonation).toBeUndefined();
  });
});

test("a correspondent's full name is noticed on a strange address", () => {
  const senders = sendersBehind();
  senders.noteSent(header('From: ann@example.org', 'To: Bea Müller <bea@college.example>, Tom <tom@college.example>'));
  const namesakes = ['Bea Muller <eve@gmail.com>', 'Bea Müller <bea@college.example>', 'Tom <tom@gmail.com>'].map(
    (from) => senders.standing(passing(from)).namesake,
  );
  expect(namesakes).toEqual(['bea@college.example', undefined, undefined]);
});

test('every shipped service is found by its name', () => {
  const names = SERVICES.map((line) => line.split('|')[1]).filter((name) => name.split(/[^\p{L}\p{N}]+/u).length <= 4);
  expect(names.filter((name) => serviceNamed(name)?.name !== name)).toEqual([]);
});
