import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MboxSplitter } from '../../src/corpus/mbox.ts';
import { readMessages } from '../../src/corpus/sources.ts';
import { PREFIX_BYTES } from '../../src/mail/limits.ts';
import { folderOf } from './folder.ts';
import { mail, mbox } from './messages.ts';

const note = (subject, body = 'Hello\r\n') => mail([`Subject: ${subject}`], body);

async function read(folder, paths = ['.']) {
  const names = [];
  const raws = [];
  const failures = [];
  const full = paths.map((path) => join(folder, path));
  for await (const { path, number, raw } of readMessages(full, ({ message }) => failures.push(message))) {
    names.push(relative(folder, path) + (number ? `#${number}` : ''));
    raws.push(raw.toString('latin1'));
  }
  return { names, raws, failures };
}

test('an mbox gives back its messages exactly, however it is cut into chunks', () => {
  const line = fc.constantFrom('', 'Hi', 'From - Mon Jan  4 09:30:00 2027', '>From me', 'To: ann', 'x'.repeat(600));
  const message = fc.array(line).map((lines) => note('Hi', `${lines.join('\n')}\n`));
  const property = fc.property(fc.array(message, { minLength: 1 }), fc.integer({ min: 1, max: 2000 }), (raws, size) => {
    const bytes = mbox(raws);
    const splitter = new MboxSplitter();
    const found = [];
    for (let at = 0; at < bytes.length; at += size) found.push(...splitter.split(bytes.subarray(at, at + size)));
    expect([...found, ...splitter.split()].map(String)).toEqual(raws.map(String));
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['Thunderbird', 'From - Mon Jan 04 09:30:00 2027\r\n'],
  ['Thunderbird without dates', 'From \r\n'],
  ['Google Takeout', 'From 1785000000000000000@xxx Mon Jan 04 09:30:00 +0000 2027\r\n'],
])('an mbox from %s is split', async (_, separator) => {
  const { names, raws } = await read(folderOf({ Inbox: `${separator}${note('A')}\r\n${separator}${note('B')}\r\n` }));
  expect(names).toEqual(['Inbox#1', 'Inbox#2']);
  expect(raws).toEqual([String(note('A')), String(note('B'))]);
});

test('a sentence that starts with "From" does not start a message', async () => {
  const body = '\nFrom the desk of Bob\nNote: call me\n\nFrom 9:00 we are open\nall day\n';
  const { names } = await read(folderOf({ saved: `From bob Mon Jan  4 09:30:00 2027\n${note('A', body)}` }));
  expect(names).toEqual(['saved']);
});

test('mail that was deleted but is still on disk is passed over', async () => {
  const stored = ['0001', '0009', '0000'].map((status) => mail([`X-Mozilla-Status: ${status}`], 'Hi\n'));
  const folder = folderOf({ Inbox: mbox(stored), 'box/cur/1:2,ST': note('A'), 'box/new/2': note('B') });
  expect((await read(folder)).names).toEqual(['Inbox#1', 'Inbox#3', 'box/new/2']);
});

test('a Maildir gives its own mail, and not that of the Junk folder inside it', async () => {
  const names = ['cur/1:2,S', 'new/2', 'tmp/3', '.Junk/cur/4', '.Junk/new/5', 'Junk/cur/6', 'dovecot-uidlist'];
  const folder = folderOf(Object.fromEntries(names.map((name) => [name, note(name)])));
  expect((await read(folder)).names).toEqual(['cur/1:2,S', 'new/2']);
  expect((await read(folder, ['.Junk'])).names).toEqual(['.Junk/cur/4', '.Junk/new/5']);
});

test('a folder gives the mail at any depth in it, and nothing else', async () => {
  const folder = folderOf({
    'a.EML': '',
    'deep/er/b.txt': note('B'),
    'Inbox.msf': '// <!-- <mdb:mork:z v="1.4"/> -->',
    'photo.png': '\x89PNG\r\n\x1a\n\0',
    '.hidden': note('C'),
  });
  symlinkSync(folder, join(folder, 'circle'));
  symlinkSync('deep/er/b.txt', join(folder, 'link'));
  expect(await read(folder)).toMatchObject({ names: ['a.EML', 'deep/er/b.txt', 'link'], failures: [] });
});

test('a byte order mark changes nothing', async () => {
  const folder = folderOf({ 'a.eml': `\ufeff${note('A')}`, b: `\ufeff${mbox([note('A'), note('A')])}` });
  expect((await read(folder)).raws).toEqual(Array(3).fill(String(note('A'))));
});

test('only the prefix of a large message is kept', async () => {
  const large = note('Large', 'abcdefghi\n'.repeat(100_000));
  const { raws } = await read(folderOf({ 'a.eml': large, b: mbox([large, note('B')]) }));
  const prefix = String(large.subarray(0, PREFIX_BYTES));
  expect(raws).toEqual([prefix, prefix, String(note('B'))]);
});

test('a missing or binary file is reported, and the rest are read', async () => {
  const folder = folderOf({ 'mail.zip': 'PK\x03\x04\0\0', 'a.eml': note('A') });
  expect(await read(folder, ['gone', 'mail.zip', 'a.eml'])).toMatchObject({
    names: ['a.eml'],
    failures: [expect.stringMatching(/gone: no such file/), expect.stringMatching(/mail.zip: it is not an .eml/)],
  });
});
