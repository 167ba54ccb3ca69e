import { dirname, resolve } from 'node:path';
import { pMapIterable } from 'p-map';
import { Failure } from '../base/failure.ts';
import { readText } from '../config/text-file.ts';
import type { Label } from '../filter/classifier.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { READ_AHEAD } from '../mail/limits.ts';
import { parseMessage } from '../mail/parse.ts';
import { messageIn, readStart, reasonOf } from './file.ts';

export interface CorpusMessage {
  line: number;
  /** As the index has it. */
  path: string;
  label: Label;
  excerpt: Excerpt;
}

type IndexLine = Omit<CorpusMessage, 'excerpt'>;

/** About two million lines. */
const MAX_INDEX_BYTES = 64 * 1024 * 1024;

/** The messages of a TREC index (`ham|spam path`, relative to the index), in its order. */
export function readCorpus(indexFile: string): AsyncIterable<CorpusMessage> {
  const read = async (listed: IndexLine): Promise<CorpusMessage> => ({
    ...listed,
    excerpt: await parseMessage(readListed(indexFile, listed)),
  });
  return pMapIterable(linesOf(indexFile), read, { concurrency: READ_AHEAD });
}

/** A line of an index. */
export interface IndexedMessage extends IndexLine {
  /** Read from its file each time, so that a whole corpus is never in memory. */
  readonly raw: Buffer;
}

/** What an index lists. It finds a bad line before any message is read. */
export function listCorpus(indexFile: string): IndexedMessage[] {
  return Array.from(linesOf(indexFile), (listed) => ({
    ...listed,
    get raw() {
      return readListed(indexFile, listed);
    },
  }));
}

function readListed(indexFile: string, { line, path }: IndexLine): Buffer {
  try {
    return messageIn(readStart(resolve(dirname(indexFile), path)));
  } catch (error) {
    throw new Failure('permanent', {
      code: 'unreadable-mail',
      cause: `${indexFile}, line ${line}: cannot read ${path}: ${reasonOf(error)}`,
    });
  }
}

function* linesOf(indexFile: string): Generator<IndexLine> {
  const index = readText(indexFile, { what: 'index', mostBytes: MAX_INDEX_BYTES, kind: 'permanent' });
  let line = 0;
  for (const written of index.split(/\r\n|[\r\n]/)) {
    line++;
    const text = written.trim();
    if (text === '') continue;
    const [, label, path] = /^(ham|spam)\s+(.+)$/i.exec(text) ?? [];
    if (!label || !path) {
      const problem = `expected "ham PATH" or "spam PATH", found "${text.slice(0, 60)}"`;
      throw new Failure('permanent', { code: 'bad-index', cause: `${indexFile}, line ${line}: ${problem}` });
    }
    yield { line, path, label: label.toLowerCase() === 'spam' ? 'spam' : 'ham' };
  }
}
