import { expect, test } from 'vitest';
import { parseMessage } from '../../src/mail/parse.ts';
import { mail, multipart } from './messages.ts';

const FROM = 'From: Shop <news@shop.example>';
const FLAG = 'X-Spam-Flag: YES';
const WRAPPED =
  'Received: from localhost by mx.example.org\r\n\twith SpamAssassin (version 4.0.0); 4 Jan 2027 09:30:00';
const STORED = 'Received: from mx.example.org ([127.0.0.1]) by mx.example.org with LMTP id 1';
const original = (text) =>
  mail(['Authentication-Results: mx.example.org; dmarc=pass', 'Received: from a by b', FROM, 'Subject: Inner'], text);

function report(fields, words, text, ...more) {
  const attached = mail(['Content-Type: message/rfc822; x-spam-type=original'], original(text));
  const body = multipart([mail(['Content-Type: text/plain'], words), attached, ...more]);
  return Buffer.concat([Buffer.from(`${fields.join('\r\n')}\r\n`), body]);
}

test("spam that the owner's server wrapped in a report is read as it was sent, and verifies nobody", async () => {
  const excerpt = await parseMessage(report([STORED, WRAPPED, FROM, FLAG], '12.5 points', 'Cheap pills'));
  expect(excerpt).toMatchObject({ subject: 'Inner', text: 'Cheap pills', authResults: [] });
});

const forged = (fields, ...more) => report(fields, 'Cheap pills', 'Roses', ...more);
const inComment = `Cheap pills<!--; x-spam-type=original\r\n\r\n${original('Roses')}-->`;

test.each([
  ['came from elsewhere', forged(['Received: from mta.example by mx.example.org with ESMTP', WRAPPED, FROM, FLAG])],
  ['came from a host that calls itself local', forged(['Received: from localhost ([192.0.2.1]) by mx', FROM, FLAG])],
  ['came over IPv6', forged(['Received: from [127.0.0.1] ([IPv6:2001:db8::1]) by mx', FROM, FLAG])],
  ['names another sender', forged([WRAPPED, 'From: thief@example.net', FLAG])],
  ['has a further part', forged([WRAPPED, FROM, FLAG], mail(['Content-Type: text/html'], 'Buy'))],
  ['lies in a comment', mail([FROM, FLAG, 'Content-Type: text/html'], inComment)],
])('a report that %s replaces neither the text nor the header', async (_, raw) => {
  const { text, header, subject } = await parseMessage(raw);
  expect(text).toContain('Cheap pills');
  expect(header).not.toContain('dmarc=pass');
  expect(subject).not.toBe('Inner');
});
