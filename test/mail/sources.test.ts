import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MboxSplitter } from '../../src/corpus/mbox.ts';
import { readMessages } from '../../src/corpus/sources.ts';
import { MAX_BYTES } from '../../src/mail/limits.ts';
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

test('only the start of a large message is kept', async () => {
  const large = note('Large', 'abcdefghi\n'.repeat(100_000));
  const { raws } = await read(folderOf({ 'a.eml': large, b: mbox([large, note('B')]) }));
  const prefix = String(large.subarray(0, MAX_BYTES));
  expect(raws).toEqual([prefix, prefix, String(note('B'))]);
});

test('a missing or binary file is reported, and the rest are read', async () => {
  const folder = folderOf({ 'mail.zip': 'PK\x03\x04\0\0', 'a.eml': note('A') });
  expect(await read(folder, ['gone', 'mail.zip', 'a.eml'])).toMatchObject({
    names: ['a.eml'],
    failures: [expect.stringMatching(/gone: no such file/), expect.stringMatching(/mail.zip: it is not an .eml/)],
  });
});

const DATE = 'Mon Jan  4 09:30:00 2027';
const THIRTY = Array.from({ length: 30 }, (_, n) => String(note(`Note ${n}`)));
const each = (store) => THIRTY.map(store).join('');

test.each([
  ['starts with empty lines', `\r\n\n${each((raw) => `From ann ${DATE}\n${raw}\n`)}`],
  ['keeps the separator of an earlier mbox', each((raw) => `From ann ${DATE}\n>From bob ${DATE}\n${raw}\n`)],
  ['starts with a page of empty lines', '\n'.repeat(2000) + each((raw) => `From ann ${DATE}\n${raw}\n`)],
  ['has its first separator escaped', `>${each((raw) => `From ann ${DATE}\n${raw}\n`)}`],
  ['has an empty line after each separator', each((raw) => `From ann ${DATE}\n\n${raw}\n`)],
  ['gives no times', each((raw) => `From ann@example.org\n${raw}\n`)],
])('an mbox that %s gives all its messages', async (_, stored) => {
  const folder = folderOf({ Inbox: stored });
  for (const path of ['.', 'Inbox']) expect((await read(folder, [path])).raws).toEqual(THIRTY);
});

test.each(['', '\n'])('in mboxcl2, the length decides where a message ends (%j between)', (gap) => {
  const bodies = ['No line end', `Quoted:\n\nFrom bob ${DATE}\nTo: ann\n\n>From here\n${'x'.repeat(2000)}\n`, ''];
  const raws = [...bodies, ...bodies].map((body) => `Subject: Hi\nContent-Length: ${body.length}\n\n${body}`);
  const bytes = Buffer.from(raws.map((raw) => `From ann ${DATE}\n${raw}${gap}`).join(''));
  for (const size of [7, 700, 70_000]) {
    const splitter = new MboxSplitter();
    const found = [];
    for (let at = 0; at < bytes.length; at += size) found.push(...splitter.split(bytes.subarray(at, at + size)));
    expect([...found, ...splitter.split()].map(String)).toEqual(raws);
  }
});

test('a length that is wrong swallows no message', async () => {
  const raws = [3, 40, 9999, 1e12].map((length) => mail([`Content-Length: ${length}`], 'Hello Ann\n'));
  expect((await read(folderOf({ Inbox: mbox(raws) }))).raws).toEqual(raws.map(String));
});

test('a message too large to hold does not take the next with it', () => {
  const splitter = new MboxSplitter();
  const chunks = [mbox([note('A')]), ...Array(40).fill(Buffer.alloc(1e6, 'abc\n')), mbox([note('B')]), undefined];
  const found = chunks.flatMap((chunk) => [...splitter.split(chunk)]);
  expect(found.map(({ length }) => length)).toEqual([MAX_BYTES, note('B').length]);
});

test("Apple Mail's files are read without their length and notes", async () => {
  const stored = (raw) => `${String(raw.length).padEnd(10)}\n${raw}<?xml version="1.0"?>\n<plist></plist>\n`;
  const folder = folderOf({ 'Messages/1.emlx': stored(THIRTY[0]), 'Messages/2.partial.emlx': stored(THIRTY[1]) });
  expect((await read(folder)).raws).toEqual(THIRTY.slice(0, 2));
});

test.each([
  ['a folder of .msg files', { 'a.msg': '\xd0\xcf\x11\0' }, /none of its files, such as a.msg, is an .eml/],
  ['an mbox without its first line', { box: THIRTY.join(`\nFrom ann ${DATE}\n`) }, /box: .* first "From " line/],
  ['a .pst file', { 'a.pst': '!BDN\0', notes: 'Hello' }, /a.pst: it is not an .eml/],
  ['an MMDF mailbox', { box: each((raw) => `\x01\x01\x01\x01\n${raw}\x01\x01\x01\x01\n`) }, /box: it is not/],
  ['an mbox from classic Mac OS', { box: each((raw) => `From ann ${DATE}\r${raw.replaceAll('\n', '')}`) }, /in CR/],
])('%s is refused with the cause', async (_, files, cause) => {
  expect(await read(folderOf(files))).toMatchObject({ names: [], failures: [expect.stringMatching(cause)] });
});

test('an empty mbox holds no message', async () => {
  expect(await read(folderOf({ Inbox: '' }), ['Inbox'])).toMatchObject({ names: [], failures: [] });
});
