import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listCorpus, readCorpus } from '../../src/corpus/trec-index.ts';
import { folderOf } from './folder.ts';

function indexOf(index) {
  const files = { 'full/index': index, 'data/a': 'Subject: A\n\nHello', 'data/b c': 'Subject: B\n\nHello' };
  return join(folderOf(files), 'full/index');
}

async function read(indexFile) {
  const found = [];
  for await (const { line, label, path, excerpt } of readCorpus(indexFile)) {
    found.push([line, label, path, excerpt.subject]);
  }
  return found;
}

const AS_TYPED = '\ufeffHAM\t../data/a \r\n\r\n  Spam   ../data/b c';

test.each([
  ['clean', 'ham ../data/a\n\nspam ../data/b c\n'],
  ['typed on Windows', AS_TYPED],
  ['in UTF-16', Buffer.from(AS_TYPED, 'utf16le')],
])('an index that is %s gives its messages in order', async (_, index) => {
  const file = indexOf(index);
  expect(listCorpus(file)).toHaveLength(2);
  expect(await read(file)).toEqual([
    [1, 'ham', '../data/a', 'A'],
    [3, 'spam', '../data/b c', 'B'],
  ]);
});

test.each([
  ['junk ../data/a', 'expected "ham PATH" or "spam PATH"'],
  ['spam', 'expected "ham PATH" or "spam PATH"'],
  ['spam ../data/gone', 'cannot read ../data/gone: no such file'],
  ['spam ../data', 'cannot read ../data'],
])('the line "%s" is reported by its number', async (line, problem) => {
  const file = indexOf(`ham ../data/a\n\n${line}\nham ../data/a`);
  await expect(read(file)).rejects.toThrow(`${file}, line 3: ${problem}`);
});

test('a missing index is named', async () => {
  await expect(read(`${indexOf('')}-gone`)).rejects.toThrow('index-gone does not exist');
});
