import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOf } from '../../src/mail/excerpt.ts';
import { MAX_BYTES } from '../../src/mail/limits.ts';
import { base64, mail, multipart, nested, utf8 } from './messages.ts';

test.each([
  ['ISO-2022-JP', '\x1b$B$3$s$K$A$O\x1b(B', 'こんにちは'],
  ['Shift_JIS', '\x93\xfa\x96\x7b', '日本'],
  ['ks_c_5601-1987', '\xc7\xd1\xb1\xdb', '한글'],
  ['gb2312', '\xd6\xd0\xce\xc4', '中文'],
  ['koi8-r', '\xcd\xc9\xd2', 'мир'],
  ['x-unheard-of', utf8('Grüße'), 'Grüße'],
])('text and an encoded subject in %s are decoded', async (charset, bytes, text) => {
  const subject = `Subject: =?${charset}?B?${btoa(bytes)}?=`;
  const parts = await excerptOf(mail([subject, `Content-Type: text/plain; charset=${charset}`], bytes));
  expect(parts).toMatchObject({ subject: text, text });
});

test.each([
  ['UTF-8', utf8('Grüße 🎉'), 'text/plain; charset=koi8-r', 'Grüße 🎉'],
  ['the charset of the body', '\xcd\xc9\xd2', 'text/plain; charset="koi8-r"', 'мир'],
  ['no named charset', 'Promo\xe7\xe3o', 'text/plain', 'Promoção'],
])('a raw 8-bit subject in %s is decoded', async (_, bytes, type, subject) => {
  expect((await excerptOf(mail([`Subject: ${bytes}`, `Content-Type: ${type}`], 'Hello'))).subject).toBe(subject);
});

test.each([
  ['8bit', 'Caf\xe9 \xa35'],
  ['quoted-printable', 'Caf=E9 =A35'],
  ['base64', btoa('Caf\xe9 \xa35')],
])('Latin-1 that names no charset is read in %s', async (encoding, body) => {
  const part = mail([`Content-Transfer-Encoding: ${encoding}`], body);
  for (const raw of [part, multipart([part])]) expect((await excerptOf(raw)).text).toBe('Café £5');
});

test.each([
  ['From: "Lee, Ann" <Ann@Example.org>', 'ann@example.org'],
  ['From: "boss@example.org" <thief@example.net>', 'thief@example.net'],
  ['From: =?utf-8?Q?=3Cboss@example.org=3E?= <thief@example.net>', 'thief@example.net'],
  [`From: boss@example.org ${'x '.repeat(3000)}<thief@example.net>`, 'thief@example.net'],
  [`From: thief@example.net (${'<boss@example.org> '.repeat(300)})`, 'thief@example.net'],
  [`From: "${'<boss@example.org> '.repeat(300)}" <thief@example.net>`, 'thief@example.net'],
  [`From: ${'a'.repeat(300)}@example.net`, `${'a'.repeat(244)}@example.net`],
  ['From  : Team: ann@example.org;', 'ann@example.org'],
  [`From: ${utf8('jörg@example.org')}`, 'jörg@example.org'],
  ['From: <>', ''],
])('the sender is the address, never the display name (%#)', async (field, sender) => {
  expect((await excerptOf(mail([field], 'Hello'))).sender).toBe(sender);
});

test('a list is known by its id alone', async () => {
  expect((await excerptOf(mail(['List-Id: Keen gardeners\r\n <Roses.example.org>']))).source).toBe('roses.example.org');
});

test('a message reads the same from a server and from a file with an mbox line and LF line ends', async () => {
  const served = mail(['From: ann@example.org', 'Subject: Two', '\tlines'], 'One\r\nTwo\r\n');
  const saved = `From ann@example.org Mon Jan  4 09:30:00 2027\n${String(served).replaceAll('\r', '')}`;
  expect(await excerptOf(Buffer.from(saved))).toEqual(await excerptOf(served));
  expect(await excerptOf(served)).toMatchObject({ subject: 'Two lines', text: 'One\nTwo' });
});

test.each([
  ['nothing in it', '', { header: '', text: '' }],
  ['no body', 'Subject: Alone', { subject: 'Alone', text: '' }],
  ['no header', 'Dear Ann,\n\nHello', { header: '', text: 'Dear Ann,\n\nHello' }],
  ['no empty line', 'Subject: Hi\nDear Ann', { subject: 'Hi', text: 'Dear Ann' }],
  ['a stray line in its header', 'To: ann\nstray line\nSubject: Hi\n\nHello', { subject: 'Hi', text: 'Hello' }],
  ['CR for line ends', 'Subject: Hi\rTo: ann\r\rHello', { subject: 'Hi', text: 'Hello' }],
  ['a stray first line', 'stray line\nFrom: a@example.org\n\nHello', { sender: 'a@example.org', text: 'Hello' }],
])('a message with %s is read as far as it goes', async (_, raw, parts) => {
  expect(await excerptOf(Buffer.from(raw))).toMatchObject(parts);
});

test.each([
  ['a boundary that never comes', ['Content-Type: multipart/mixed; boundary=a'], '--b\n\nCheap pills\n--b--'],
  ['no boundary', ['Content-Type: multipart/alternative'], 'Cheap pills'],
  ['no closing boundary', ['Content-Type: multipart/mixed; boundary=b'], '--b\n\nCheap pills'],
  ['a malformed type', ['Content-Type: TEXT/PLAIN charset=US-ASCII'], 'Cheap pills'],
  ['an unknown encoding', ['Content-Transfer-Encoding: 7-bits'], 'Cheap pills'],
  ['an odd disposition', ['Content-Disposition: odd', 'Content-Transfer-Encoding: base64'], base64('Cheap pills')],
  ['too many parts', ['Content-Type: multipart/mixed; boundary=b'], `--b\n\nCheap pills${'\n--b\n'.repeat(2000)}`],
])('%s does not hide the text', async (_, fields, body) => {
  expect((await excerptOf(mail(fields, body))).text).toContain('Cheap pills');
});

test('white space in a boundary is kept', async () => {
  expect((await excerptOf(multipart([mail(['Content-Type: text/plain'], 'Hello')], 'two  blanks'))).text).toBe('Hello');
});

test('text is found under a thousand nested parts', async () => {
  expect((await excerptOf(nested(1000, 'At the bottom'))).text.trim()).toBe('At the bottom');
});

test('an attachment gives its name and type, and no text', async () => {
  const fields = ['Content-Type: application/pdf', "Content-Disposition: attachment; filename*=utf-8''f%C3%BCr.pdf"];
  for (const raw of [mail(fields, '%PDF'), multipart([mail(fields, '%PDF')])]) {
    expect(await excerptOf(raw)).toMatchObject({ text: '', attachments: ['für.pdf application/pdf'] });
  }
});

test.each(['7bit', 'base64'])('a message enclosed in %s adds its text, but not its sender', async (encoding) => {
  const inner = String(mail(['From: bob@example.net', 'Subject: Inner'], 'Cheap pills'));
  const fields = ['Content-Type: message/rfc822', `Content-Transfer-Encoding: ${encoding}`];
  const enclosure = mail(fields, encoding === 'base64' ? base64(inner) : inner);
  expect(await excerptOf(multipart([mail(['Content-Type: text/plain'], 'Look'), enclosure]))).toMatchObject({
    subject: 'Parts',
    sender: '',
    text: 'Look\nCheap pills',
    attachments: ['message/rfc822'],
  });
  expect((await excerptOf(enclosure)).text).toBe('Cheap pills');
});

test('an enclosed message that is empty does not stall decoding', async () => {
  const enclosure = mail(['Content-Type: message/rfc822', 'Content-Disposition: inline']);
  expect((await excerptOf(multipart([mail(['Content-Type: text/plain'], 'Look'), enclosure]))).text).toBe('Look');
}, 5000);

test.each([
  ['base64', base64('日本語 '.repeat(60_000))],
  ['quoted-printable', '=E6=97=A5=E6=9C=AC=E8=AA=9E =\r\n'.repeat(20_000)],
  ['8bit', utf8('日本語 \r\n'.repeat(60_000))],
])('a limit that falls in the middle of %s keeps the text before it', async (encoding, body) => {
  for (const padding of ['', 'a', 'aa', 'aaa']) {
    const cut = mail(['Content-Type: text/html; charset=utf-8', `Content-Transfer-Encoding: ${encoding}`], body);
    const raw = multipart([mail(['Content-Type: text/plain'], `Hello${padding}`), cut]);
    const excerpt = await excerptOf(raw.subarray(0, MAX_BYTES));
    expect(excerpt.text).toMatch(/^Helloa*\n[日本語 ]{1500,}$/);
    expect(await excerptOf(raw)).toEqual(excerpt);
  }
});

test('no jumble of MIME makes decoding fail or hang', async () => {
  const line = fc.oneof(
    {
      weight: 9,
      arbitrary: fc.constantFrom(
        ...['', '', '', '--a', '--a', '--b', '--a--', '--b--', 'QUJD=', '=E6=', 'Date: x', 'From: a:b;', 'To:'],
        ...['multipart/mixed; boundary=a', 'multipart/digest; boundary=b', 'message/rfc822', 'image/png', '']
          .concat('text/html; charset=utf-16', 'text/plain; format=flowed; charset=iso-2022-jp')
          .map((type) => `Content-Type: ${type}`),
        ...['base64', 'quoted-printable'].map((encoding) => `Content-Transfer-Encoding: ${encoding}`),
        ...['Content-Disposition: attachment; filename*0*=%', 'Content-Disposition: inline', 'Content-ID:'],
      ),
    },
    fc.string({ unit: 'binary' }),
  );
  const property = fc.asyncProperty(fc.array(line, { maxLength: 40, size: 'max' }), async (lines) => {
    const parts = await excerptOf(
      mail(['Subject: Jumble', 'Content-Type: multipart/mixed; boundary=a'], lines.join('\n')),
    );
    expect(parts.subject).toBe('Jumble');
  });
  await fc.assert(property, { seed: 1, numRuns: 500, timeout: 5000, endOnFailure: true });
});
