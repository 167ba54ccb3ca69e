import { expect, test } from 'vitest';
import { addressesIn, originOf } from '../../src/mail/origin.ts';
import { readableHeader } from '../../src/mail/readable-header.ts';
import { utf8 } from './messages.ts';

const header = (...fields) => `${fields.join('\r\n')}\r\n`;

test('a header alone says who sent a message, and under what name', () => {
  const origin = originOf(
    header(
      'Return-Path: <Bounce@mta.example>',
      'Received: from by (helo by x.example) by MX.example.org',
      'Authentication-Results: mx.example.org;\r\n\tdmarc=pass (p=none)',
      'Received: by mta.example',
      'Authentication-Results: mta.example; none',
      'DKIM-Signature: v=1; bd=no.example;\r\n d=Shop.example; b=AA',
      'From: =?utf-8?Q?Caf=C3=A9?= <news@shop.example>',
      'Reply-To: Help <help@shop.example>',
      'List-Unsubscribe: <https://shop.example/out>',
    ),
  );
  expect(origin).toEqual({
    sender: 'news@shop.example',
    source: 'news@shop.example',
    name: 'Café',
    replyTo: 'help@shop.example',
    returnPath: 'bounce@mta.example',
    listId: '',
    unsubscribe: true,
    signers: ['shop.example'],
    authResults: [
      { value: 'mx.example.org; dmarc=pass (p=none)', hop: 1 },
      { value: 'mta.example; none', hop: 2 },
    ],
    hops: 2,
    receivedBy: 'mx.example.org',
    listPost: false,
    forwarded: false,
  });
});

const FAIL = 'dmarc=fail header.from=bank.example';
const report = (value) => `Authentication-Results: mx.example.org; ${value}`;
const many = (make) => Array.from({ length: 200 }, (_, n) => make(n));

test.each([
  ['signatures', [report(`${many((n) => `dkim=pass header.d=d${n}.example; `).join('')}${FAIL}`)]],
  ['signatures in a field each', [...many((n) => report(`dkim=pass header.d=d${n}.example`)), report(FAIL)]],
  ['a long address', [report(`spf=pass (${'a(b);'.repeat(900)}) smtp.mailfrom="${'a; x=y '.repeat(900)}"@b; ${FAIL}`)]],
  ['reports of its own', [report(FAIL), ...many((n) => `Authentication-Results: mx${n}.example; dmarc=pass`)]],
])("a sender's %s do not push out the server's verdict", (_, fields) => {
  const { authResults } = originOf(header(...fields));
  expect(authResults.map(({ value }) => value).join('\n')).toMatch(/^mx\.example\.org;.* dmarc=fail header.from=bank/m);
  expect(JSON.stringify(authResults).length).toBeLessThan(4000);
});

test('a field gives all its addresses, also those in a group', () => {
  expect(addressesIn(header('Cc: "Lee, Ann" <Ann@example.org>, Team: bob@example.org;'), 'Cc')).toEqual([
    'ann@example.org',
    'bob@example.org',
  ]);
});

test('a header is shown decoded, and a name cannot start a line of its own', () => {
  expect(readableHeader(`From: =?utf-8?Q?Caf=C3=A9=0ATo:?= <a@b.example>\nTo: ${utf8('Jörg')}\n`)).toBe(
    'From: Café To: <a@b.example>\nTo: Jörg\n',
  );
});
