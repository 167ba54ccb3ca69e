import { simpleParser } from 'mailparser';
import { expect, test } from 'vitest';
import { DAY, HOUR, SECOND } from '../../src/base/time.ts';
import { messageOf } from '../../src/digest/message.ts';
import { nextDigestAt } from '../../src/digest/schedule.ts';

const NONE = { account: 'home', probablyGood: [], broughtBack: [], closeCalls: [], moved: [], wouldMove: [] };
const moved = (subject, more = {}) => ({ at: 1, id: 'a'.repeat(24), action: 'moved', sender: '', subject, ...more });
const read = async (digest) => simpleParser(await messageOf({ ...NONE, ...digest }, 'ann@example.org', 0));
const linksIn = (html) => [...html.matchAll(/href="([^"]*)"/g)].map(([, link]) => link);

test('nothing that a sender wrote becomes markup or a link, even where the reader makes links of plain text', async () => {
  const hostile = [
    'Go to https://evil.com/login',
    'www.evil.com or EVIL.COM/x or evil.co.uk',
    'пример.рф evil。com evil\u200b.com 192.0.2.1/x //evil.com \\\\evil\\share',
    'mailto:eve@evil.com eve@evil.com tel:+15550100 http://localhost',
    '<a href="//x">x</a><img src=x>\r\nX-Injected: 1\u202e',
  ];
  const events = hostile.map((text) => moved(text, { name: text, sender: `"${text}"@evil.com` }));
  // mailparser makes links of the plain part as mail programs do.
  const { html, text, textAsHtml } = await read({ moved: events });
  expect(textAsHtml).not.toContain('<a ');
  expect(html).not.toMatch(/<a |<img/);
  for (const part of [html, text]) expect(part).not.toMatch(/\w:\/\/|evil[.。]|tel:|\\\\|\u202e|^X-Injected/im);
});

test('an ordinary subject and address are shown as they are', async () => {
  const subject = 'Re: Your order of 2.5 kg ships at 10:30. Größe 日本語...';
  const { html, text } = await read({ moved: [moved(subject, { sender: 'a.b@shop.example' })] });
  for (const part of [html, text]) for (const shown of [subject, 'a.b@shop.example']) expect(part).toContain(shown);
});

test('it links to the review page only where that has a lasting address', async () => {
  expect(linksIn((await read({ moved: [moved('Hello')] })).html)).toEqual([]);
  const page = 'https://mail.example.org/';
  expect(linksIn((await read({ moved: [moved('Hello')], page })).html)).toEqual([
    `${page}message?account=home&amp;id=${'a'.repeat(24)}`,
    `${page}history?account=home`,
  ]);
});

test('a flood is counted, and only its newest are listed', async () => {
  const { subject, text } = await read({ moved: Array(5000).fill(moved('Hello')) });
  expect(subject).toBe('mailsweep digest for home: 5000 moved');
  expect(text.match(/Hello/g)).toHaveLength(100);
  expect(text).toContain('And 4900 more.');
});

test('a daily sweep that starts a little early still finds the digest due', () => {
  const last = 7 * HOUR + 9 * SECOND;
  expect(nextDigestAt('daily', last)).toBe(7 * HOUR + DAY);
  expect(nextDigestAt('weekly', last)).toBe(7 * HOUR + 7 * DAY);
  expect(nextDigestAt(undefined, last)).toBeUndefined();
});
