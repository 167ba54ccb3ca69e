import { describe, expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { parseAuthResults } from '../../src/senders/auth-grammar.ts';
import { Senders } from '../../src/senders/senders.ts';
import { keep, letter, sendersBehind } from './letters.ts';
import { ownServer, PROVIDERS, saying, silentServer } from './servers.ts';

const BANK = 'info@bank.example';
const claim = (id) => `Authentication-Results: ${id}; dkim=pass header.d=bank.example; dmarc=pass`;

function outcome(senders, top, ...written) {
  const { verified, failed } = senders.identify(letter([...top, ...written], BANK));
  return failed ? 'failed' : verified ? 'verified' : 'unverified';
}

describe.each(Object.entries(PROVIDERS))('mail that %s delivered', (_, server) => {
  test('is verified or failed by what the provider found', () => {
    const senders = sendersBehind(server);
    const outcomes = ['pass', 'fail', 'none'].map((result) => outcome(senders, server('bank.example', result)));
    expect(outcomes).toEqual(['verified', 'failed', 'unverified']);
  });

  test('fails before anything is learnt, but is not verified', () => {
    const outcomes = ['pass', 'fail'].map((result) => outcome(Senders.empty(), server('bank.example', result)));
    expect(outcomes).toEqual(['unverified', 'failed']);
  });

  test("gains nothing from a sender's copy of the provider's fields", () => {
    const senders = sendersBehind(server);
    const whole = server('bank.example', 'pass');
    for (const copy of [whole, whole.filter((line) => !line.startsWith('Received'))]) {
      expect(outcome(senders, server('bank.example', 'fail'), ...copy)).toBe('failed');
      expect(outcome(senders, server('bank.example', 'none'), ...copy)).toBe('unverified');
    }
  });

  test('loses nothing by a failure that an earlier server reported', () => {
    const top = server('bank.example', 'pass');
    expect(outcome(sendersBehind(server), top, ...server('bank.example', 'fail'))).toBe('verified');
  });
});

describe('a domain', () => {
  test.each([
    ['dmarc=pass header.from=mail.bank.example', 'verified'],
    ['dmarc=none; dkim=fail header.d=bank.example; dkim=pass header.d=news.bank.example', 'verified'],
    ['spf=pass smtp.helo=out.test; spf=pass smtp.mailfrom=b@bounce.bank.example', 'verified'],
    ['DKIM/1 = (a (nested) comment) Pass header . d = "Bank.Example"', 'verified'],
    ['dmarc (why not) = fail', 'failed'],
    ['dkim=pass header.d=bank.example; dmarc=fail', 'failed'],
    ['dmarc=pass header.from=other.example', 'unverified'],
    ['dkim=pass header.d=bank.example.evil.test header.i=@bank.example', 'unverified'],
    ['dkim=pass header.d=example', 'unverified'],
    ['spf=pass smtp.helo=bank.example', 'unverified'],
    ['spf=pass smtp.mailfrom=bank.example@evil.test', 'unverified'],
    ['spf=pass smtp.mailfrom="x@bank.example; dmarc=pass "@evil.test', 'unverified'],
    ['spf=none (said \\) "; dmarc=pass; ") smtp.mailfrom=evil.test', 'unverified'],
    ['arc=pass (i=1 dmarc=fail; dkim=fail); dmarc=pass', 'verified'],
    ['dkim=fail reason="dmarc=fail; \\" ; dmarc=fail"', 'unverified'],
    ['x-arc-dmarc=pass header.from=bank.example', 'unverified'],
    ['none', 'unverified'],
  ])('of which the server says %s is %s', (text, expected) => {
    expect(outcome(sendersBehind(), saying(text))).toBe(expected);
  });

  test('is not verified by its neighbour under a public suffix', () => {
    const signed = (from, signer) => sendersBehind().identify(letter(saying(`dkim=pass header.d=${signer}`), from));
    expect(signed('a@mail.shop.co.uk', 'shop.co.uk')).toMatchObject({ domain: 'shop.co.uk', verified: true });
    expect(signed('a@shop.co.uk', 'evil.co.uk').verified).toBe(false);
    expect(signed('a@shop.github.io', 'evil.github.io').verified).toBe(false);
  });

  test('is one domain in both its spellings', () => {
    const origin = letter(ownServer('xn--bcher-kva.example', 'pass'), 'a@Bücher.example');
    expect(sendersBehind().identify(origin)).toMatchObject({ address: 'a@xn--bcher-kva.example', verified: true });
  });
});

describe("where the owner's servers write", () => {
  test('is nowhere if most mail has no such field', () => {
    const senders = sendersBehind(silentServer);
    for (const name of 'xyz') keep(senders, letter([...silentServer(), claim('mx.example.org')], `a@${name}.example`));
    expect(outcome(senders, silentServer(), claim('mx.example.org'))).toBe('unverified');
    expect(outcome(senders, ownServer('bank.example', 'pass'))).toBe('unverified');
  });

  test('is one place and one id', () => {
    expect(outcome(sendersBehind(), silentServer(), claim('mx.example.org'))).toBe('unverified');
    expect(outcome(sendersBehind(), [claim('mx.other.test'), ...silentServer()])).toBe('unverified');
  });

  test('is not taught by a flood, whether it is junked, left, in familiar names, or read under one name', () => {
    const senders = sendersBehind(silentServer);
    const forged = (from) => letter([...silentServer(), claim('mx.example.org')], from);
    for (let n = 0; n < 300; n++) {
      senders.noteReceived(forged(`a@spam${n}.test`), 40 * DAY + n);
      senders.noteJunked(`spam ${n}`, forged(`a@spam${n}.test`));
    }
    for (const name of 'abcdef') senders.noteReceived(forged(`news@${name}.example`), 40 * DAY);
    keep(senders, forged('a@one.test'), { times: 300, day: 40 });
    expect(outcome(senders, silentServer(), claim('mx.example.org'))).toBe('unverified');
  });

  test('is not taught by read spam from throwaway domains, once there are regular senders', () => {
    const senders = sendersBehind(silentServer);
    for (const name of 'abcdef') keep(senders, letter(silentServer(), `news@${name}.example`), { day: 2 });
    for (let n = 0; n < 300; n++) {
      keep(senders, letter([...silentServer(), claim('mx.example.org')], `a@spam${n}.test`), { day: 3 });
    }
    expect(outcome(senders, silentServer(), claim('mx.example.org'))).toBe('unverified');
  });

  test("follows a change of provider, where the old one's id is anybody's to write", () => {
    const senders = sendersBehind(PROVIDERS.Yahoo);
    const oldId = claim('atlas1.free.mail.bf1.yahoo.com');
    expect(outcome(senders, silentServer(), oldId)).toBe('unverified');
    for (const name of 'xyz') keep(senders, letter(PROVIDERS.Gmail(`${name}.test`, 'pass'), `a@${name}.test`));
    expect(outcome(senders, PROVIDERS.Gmail('bank.example', 'pass'))).toBe('verified');
    expect(outcome(senders, PROVIDERS.Yahoo('bank.example', 'pass'))).toBe('verified');
  });

  test('follows a server that starts or stops checking, before that mail is read', () => {
    const senders = sendersBehind(silentServer);
    const receive = (server, day) => {
      for (const name of 'abcd')
        senders.noteReceived(letter(server(`${name}.example`, 'pass'), `a@${name}.example`), day);
    };
    receive(ownServer, DAY / 4);
    expect(outcome(senders, ownServer('bank.example', 'pass'))).toBe('verified');
    receive(silentServer, DAY / 2);
    expect(outcome(senders, ownServer('bank.example', 'pass'))).toBe('unverified');
  });

  test('allows for a number of hops that varies, but not for any number', () => {
    const senders = Senders.empty();
    for (let n = 0; n < 9; n++)
      keep(senders, letter(PROVIDERS.Microsoft('x.test', 'pass', 2 + (n % 3)), `a@d${n}.test`));
    const outcomes = [2, 3, 4, 7].map((hops) => outcome(senders, PROVIDERS.Microsoft('bank.example', 'pass', hops)));
    expect(outcomes).toEqual(['verified', 'verified', 'verified', 'unverified']);
  });

  test('takes in a gateway whose signature check the next server cannot repeat', () => {
    const behindGateway = (domain, result) => [
      ...saying(`dkim=fail header.d=${domain}`),
      `Authentication-Results: gate.example.org; dkim=${result} header.d=${domain}`,
    ];
    expect(outcome(sendersBehind(behindGateway), behindGateway('bank.example', 'pass'))).toBe('verified');
  });
});

test('a field of any length is read in linear time', () => {
  for (const filler of ['(', '"', ' ', 'a', 'a=', '; ', ' /1', 'header .', '= a']) {
    expect(parseAuthResults(`mx; dmarc=fail; x ${filler.repeat(100_000)}`).results[0].result).toBe('fail');
  }
});

test.each([
  ['the job after a slash', (n) => `mx.example.org/4B${n}`],
  ['the bare name of one machine among many', (n) => `mx${n}`],
])('a server whose id holds %s is learnt', (_, idOf) => {
  let n = 0;
  const server = (domain, result) => [
    `Authentication-Results: ${idOf(++n)}; dmarc=${result} header.from=${domain}`,
    ...silentServer(),
  ];
  expect(outcome(sendersBehind(server), server('bank.example', 'pass'))).toBe('verified');
});
