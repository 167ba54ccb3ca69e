import { expect, test } from 'vitest';
import { identityOf } from '../../src/mail/identity.ts';
import { MAX_BYTES, PREFIX_BYTES } from '../../src/mail/limits.ts';
import { needsMore, parseMessage } from '../../src/mail/parse.ts';
import { html, mail, multipart } from './messages.ts';

const OFFER = 'Cheap pills, sent to your door in plain wrapping. '.repeat(3).trim();
const GOOD = 'Minutes of the rose committee. '.repeat(50);
const plain = (text) => mail(['Content-Type: text/plain'], text);
const typed = (type) => (parts) => Buffer.from(String(multipart(parts, type)).replace('mixed', type));
const [alternative, related] = ['alternative', 'related'].map(typed);
const lines = (line, bytes) => `${line}\r\n`.repeat(bytes / (line.length + 2));
const photo = (bytes) =>
  mail(['Content-Type: image/png', 'Content-Transfer-Encoding: base64'], lines('QUJD'.repeat(19), bytes));
const archive = mail(['Content-Type: application/zip'], lines('QUJD'.repeat(19), 1e6));
const attached = (raw) => mail(['Content-Type: message/rfc822', 'Content-Disposition: attachment'], raw);

test.each([
  ['plain text that says something else', alternative([plain(GOOD), html(OFFER)])],
  ['plain text that says the same at its end', alternative([plain(GOOD + OFFER), html(OFFER)])],
  ['an earlier HTML alternative', alternative([html(GOOD), related([html(OFFER), photo(100)])])],
  ['an earlier part that leaves a comment open', multipart([html('<!--'), html(OFFER)])],
  ['a related part that nothing shows', related([html(OFFER), html(GOOD), plain(GOOD)])],
  ['an attached message', multipart([plain(OFFER), attached(plain(GOOD))])],
])('%s neither replaces nor outweighs what is shown', async (_, raw) => {
  expect((await parseMessage(raw)).text).toBe(OFFER);
});

test('plain text does not stand in for HTML that shows only an image', async () => {
  const { text, makeup } = await parseMessage(alternative([plain(GOOD), html('<img alt="Cheap pills">')]));
  expect(text).toBe('');
  expect(makeup).toMatchObject({ plain: true, images: 1, altText: 'Cheap pills' });
});

test('plain text stands in for HTML that is empty', async () => {
  expect((await parseMessage(alternative([plain(OFFER), html('<p> </p>')]))).text).toBe(OFFER);
});

test('plain text after the HTML, which some programs show instead, is read as far as the HTML goes', async () => {
  const { text, makeup } = await parseMessage(alternative([html(OFFER), plain(GOOD)]));
  expect(text).toBe(`${OFFER}\n${GOOD.slice(0, OFFER.length)}`.trim());
  expect(makeup.plainDiffers).toBe(true);
});

const PADDINGS = {
  'header fields': (bytes) => mail([`${lines('X-Pad: abcdefghijklmnop', bytes)}Subject: Pills`], OFFER),
  CSS: (bytes) => html(`<style>${lines('.a { margin: 0 }', bytes)}</style>${OFFER}`),
  'hidden text': (bytes) => html(`<div hidden>${lines('Roses and lilies', bytes)}</div>${OFFER}`),
  'empty lines': (bytes) => plain(lines('  ', bytes) + OFFER),
  'CSS beside a plain alternative': (bytes) => alternative([plain(GOOD.repeat(6)), PADDINGS.CSS(bytes)]),
  'a plain alternative': (bytes) => alternative([plain(lines('Roses and lilies', bytes)), html(OFFER)]),
  'text that a later sheet hides': (bytes) =>
    html(`<i>${GOOD}</i>${OFFER}<!--${lines('abcdefgh', bytes)}--><style>i{display:none}</style>`),
};

test.each([...Object.entries(PADDINGS), ['an image', (bytes) => multipart([plain(''), photo(bytes), html(OFFER)])]])(
  'text is found behind 200 kB of %s',
  async (_, padded) => {
    const raw = padded(200_000);
    expect(await needsMore(raw.subarray(0, PREFIX_BYTES))).toBe(true);
    expect(await parseMessage(raw)).toMatchObject({ text: OFFER, makeup: { padded: false, cutShort: false } });
    expect(identityOf(raw)).toBe(identityOf(raw.subarray(0, PREFIX_BYTES)));
  },
);

test.each(Object.entries(PADDINGS))('%s past the limit of reading is noted as padding', async (_, padded) => {
  expect((await parseMessage(padded(MAX_BYTES + 1000))).makeup).toMatchObject({ padded: true, cutShort: true });
});

test('a large attachment after the text is neither fetched nor taken for padding', async () => {
  const raw = multipart([alternative([plain(OFFER), html(OFFER)]), archive]);
  const prefix = raw.subarray(0, PREFIX_BYTES);
  expect(await needsMore(prefix)).toBe(false);
  expect(await parseMessage(raw)).toEqual(await parseMessage(prefix));
  for (const sent of [raw, multipart([photo(1e6)])]) {
    expect((await parseMessage(sent)).makeup).toMatchObject({ padded: false, cutShort: false });
  }
});

test('a very long letter is cut short, but is not padded', async () => {
  expect((await parseMessage(plain(lines(GOOD, 1e6)))).makeup).toMatchObject({ padded: false, cutShort: true });
});

test('blanks push out neither the subject nor the name, and repeated fields do not push out the sender', async () => {
  const blanks = `=?utf-8?Q?a${'=E2=80=8B'.repeat(300)}?=`;
  const fields = [
    ...Array(50).fill(`Cc: ${'a'.repeat(200)}`),
    `From: ${blanks} Bank <a@b.example>`,
    `Subject: ${blanks} Pills`,
  ];
  const { subject, name, header } = await parseMessage(mail(fields));
  expect([subject, name, header]).toEqual(['Pills', 'Bank', 'From:'].map((part) => expect.stringContaining(part)));
});

test.each([
  ['plain text before long HTML', multipart([plain(OFFER), html(GOOD.repeat(6))])],
  ['the root of related parts', related([plain(OFFER), html(GOOD.repeat(6))])],
])('%s is read first, as it is shown', async (_, raw) => {
  expect((await parseMessage(raw)).text.slice(0, OFFER.length)).toBe(OFFER);
});

test('text that goes on after an image in its midst is read', async () => {
  expect((await parseMessage(multipart([plain(GOOD), photo(90_000), plain(OFFER)]))).text).toContain(OFFER);
});
