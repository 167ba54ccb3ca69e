import { hash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseMessage } from '../../src/mail/parse.ts';
import { mail, multipart, utf8 } from './messages.ts';

const noise = (key, length) =>
  Array.from({ length: length / 40 }, (_, n) => hash('sha256', `${key} ${n}`, 'base64url').slice(0, 40)).join('');

const fields = (date, day) => [
  `Received: from mta.shop.example by mx.example.org with ESMTPS id ${noise(date, 40)}\r\n\tfor <ann@example.org>; ${date}`,
  `Message-ID: <${day}.1234@shop.example>`,
  `Date: ${date}`,
  'From: Shop <news@shop.example>',
  'To: ann@example.org',
];
const USUAL = fields('Mon, 4 Jan 2027 09:30:00 +0100', '20270104');

test("no provider's verdict or client's mark reaches the excerpt, whatever its name", async () => {
  const stamps = ['X-Spam-Flag: YES', 'X-Never-Seen: junk\r\n\tFrom: a verdict', 'Urteil: Werbung', 'Status: RO'];
  expect(await parseMessage(mail([...stamps, ...USUAL, ...stamps], 'Hi'))).toEqual(
    await parseMessage(mail(USUAL, 'Hi')),
  );
});

test('the header is the same whenever the message was sent', async () => {
  const old = await parseMessage(mail(fields('Fri, 22 Aug 2025 17:45:53 +0100', '20250822')));
  expect(old.header).toBe((await parseMessage(mail(USUAL))).header);
  expect(old.header).toContain('from mta.shop.example');
});

test('signatures and tracking links leave the sender and the words in an excerpt of about 4 kB deflated', async () => {
  const signatures = ['ARC-Seal', 'ARC-Message-Signature', 'DKIM-Signature', 'X-Google-DKIM-Signature', 'X-Trace'].map(
    (name) => `${name}: v=1; d=shop.example; b=${noise(name, 2000)}`,
  );
  const offers = Array.from({ length: 100 }, (_, n) => `Offer ${n} <https://click.shop.example/${noise(n, 600)}>`);
  const excerpt = await parseMessage(mail([...signatures, ...USUAL], offers.join('\r\n')));
  expect(excerpt.header).toContain('DKIM-Signature: d=shop.example\n');
  expect(excerpt.header).toContain('From: Shop <news@shop.example>\nTo: ann@example.org\n');
  expect(excerpt.text).toContain('Offer 50 <https://click.shop.example/');
  expect(deflateRawSync(JSON.stringify(excerpt)).length).toBeLessThan(4096);
});

test('a long text in ideographs deflates as small', async () => {
  const text = Array.from({ length: 9000 }, (_, n) => String.fromCodePoint(0x4e00 + ((n * n) % 2999))).join('');
  const excerpt = await parseMessage(mail([...USUAL, 'Content-Type: text/plain; charset=utf-8'], utf8(text)));
  expect(excerpt.text.length).toBeGreaterThan(1500);
  expect(deflateRawSync(JSON.stringify(excerpt)).length).toBeLessThan(4096);
});

test('HTML gives its words and where its links lead, past any styling and padding', async () => {
  const style = `<title>Unseen</title><style>${'.a { color: red }\n'.repeat(2000)}</style>`;
  const words = '<p>Ch<b>eap</b> pi&shy;lls</p><a href="https://pills.test/?a=1&amp;b=2">Buy</a>';
  const html = mail(['Content-Type: text/html'], `${style}<div>${'&zwnj;&nbsp;'.repeat(900)}</div>${words}`);
  const stub = mail(['Content-Type: text/plain'], 'See the HTML');
  for (const raw of [html, multipart([stub, html])]) {
    expect((await parseMessage(raw)).text).toContain('Cheap pills\nhttps://pills.test Buy');
  }
  expect((await parseMessage(html)).text).toMatch(/^Cheap/);
});

test('a sender whose address changes with each message is one source', async () => {
  const sourceOf = async (from) => (await parseMessage(mail([`From: ${from}`]))).source;
  expect(await sourceOf('bounce-19578-34-uggtgzfn19@news.example')).toBe('@news.example');
  expect(await sourceOf('ann1984@mail.example')).toBe('ann1984@mail.example');
});

test.each([
  ['alternative', 'a decoy'],
  ['mixed', "a list's footer"],
])('in multipart/%s, plain text that is %s does not hide what the HTML says', async (subtype) => {
  const plain = 'Minutes of the garden committee. '.repeat(200);
  const html = `${'<td style="padding: 0"></td>\r\n'.repeat(1500)}Cheap pills`;
  const body = `--b\r\n\r\n${plain}\r\n--b\r\nContent-Type: text/html\r\n\r\n${html}\r\n--b--\r\n`;
  const { text } = await parseMessage(mail([`Content-Type: multipart/${subtype}; boundary=b`], body));
  expect(text).toContain('Cheap pills');
});

const REPORT = mail(['Content-Type: text/plain'], 'A filter rates this message at 12.5 points. '.repeat(20));
const ORIGINAL = mail([...USUAL, 'Subject: Pills'], 'Cheap pills');

function wrapped(outer, type = 'message/rfc822') {
  const enclosure = mail([`Content-Type: ${type}; x-spam-type=original`, 'Content-Disposition: inline'], ORIGINAL);
  return Buffer.concat([Buffer.from(`${outer.join('\r\n')}\r\n`), multipart([REPORT, enclosure])]);
}

test.each(['message/rfc822', 'text/plain'])('spam attached to a report as %s reads as it was sent', async (type) => {
  const raw = wrapped(['From: Shop <news@shop.example>', 'X-Spam-Flag: YES'], type);
  expect(await parseMessage(raw)).toEqual(await parseMessage(ORIGINAL));
});

test('a forged report gives no other sender, and hides nothing unless it calls itself spam', async () => {
  const from = 'From: thief@example.net';
  expect((await parseMessage(wrapped([from, 'X-Spam-Flag: YES']))).sender).toBe('thief@example.net');
  expect((await parseMessage(wrapped([from]))).text).toContain('12.5 points');
});

test('the text of HTML breaks lines where a browser would, and nowhere else', async () => {
  const html = '<h1>Dear Ann,</h1>\r\n<p>The roses\r\n  are out.<br>Come soon. </p> <table><tr><td>Bob<td>Lee';
  const { text } = await parseMessage(mail(['Content-Type: text/html'], html));
  expect(text).toBe('Dear Ann,\nThe roses are out.\nCome soon.\nBob Lee');
});
