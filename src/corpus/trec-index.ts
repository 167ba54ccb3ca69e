import { dirname, resolve } from 'node:path';
import { pMapIterable } from 'p-map';
import { Failure } from '../base/failure.ts';
import { readText } from '../config/text-file.ts';
import type { Label } from '../filter/classifier.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { READ_AHEAD } from '../mail/limits.ts';
import { parseMessage } from '../mail/parse.ts';
import { readPrefix, reasonOf } from './file.ts';

export interface CorpusMessage {
  line: number;
  /** As the index has it. */
  path: string;
  label: Label;
  excerpt: Excerpt;
}

type Entry = Omit<CorpusMessage, 'excerpt'>;

/** About two million lines. */
const MAX_INDEX_BYTES = 64 * 1024 * 1024;

/** The messages of a TREC index (`ham|spam path`, relative to the index), in its order. */
export function readCorpus(indexFile: string): AsyncIterable<CorpusMessage> {
  const read = async (entry: Entry): Promise<CorpusMessage> => ({
    ...entry,
    excerpt: await parseMessage(readEntry(indexFile, entry)),
  });
  return pMapIterable(entriesOf(indexFile), read, { concurrency: READ_AHEAD });
}

/** How many messages an index lists. It finds a bad line before any message is read. */
export async function countCorpus(indexFile: string): Promise<number> {
  let count = 0;
  for (const _ of entriesOf(indexFile)) count++;
  return count;
}

/** A line of an index. */
export interface IndexedMessage extends Entry {
  /** Read from its file each time, so that a whole corpus is never in memory. */
  readonly raw: Buffer;
}

/** What an index lists. It finds a bad line before any message is read. */
export function listCorpus(indexFile: string): IndexedMessage[] {
  return Array.from(entriesOf(indexFile), (entry) => ({
    ...entry,
    get raw() {
      return readEntry(indexFile, entry);
    },
  }));
}

function readEntry(indexFile: string, { line, path }: Entry): Buffer {
  try {
    return readPrefix(resolve(dirname(indexFile), path));
  } catch (error) {
    throw new Failure('permanent', `${indexFile}, line ${line}: cannot read ${path}: ${reasonOf(error)}`);
  }
}

function* entriesOf(indexFile: string): Generator<Entry> {
  const index = readText(indexFile, { what: 'index', mostBytes: MAX_INDEX_BYTES, kind: 'permanent' });
  let line = 0;
  for (const written of index.split(/\r\n|[\r\n]/)) {
    line++;
    const text = written.trim();
    if (text === '') continue;
    const [, label, path] = /^(ham|spam)\s+(.+)$/i.exec(text) ?? [];
    if (!label || !path) {
      const problem = `expected "ham PATH" or "spam PATH", found "${text.slice(0, 60)}"`;
      throw new Failure('permanent', `${indexFile}, line ${line}: ${problem}`);
    }
    yield { line, path, label: label.toLowerCase() === 'spam' ? 'spam' : 'ham' };
  }
}
