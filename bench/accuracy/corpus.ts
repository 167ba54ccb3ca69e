import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { readCorpus } from '../../src/corpus/trec-index.ts';
import type { Labelled } from '../../src/evaluate/replay.ts';

export interface Message extends Labelled {
  path: string;
  read(): Buffer;
}

export interface Corpus {
  index: string;
  name: string;
  messages: Message[];
}

/** Parses a corpus once, for all the replays. It is named after the folder of its index. */
export async function loadCorpus(index: string): Promise<Corpus> {
  const folder = dirname(resolve(index));
  const messages: Message[] = [];
  for await (const { path, label, excerpt } of readCorpus(index)) {
    messages.push({ path, label, excerpt, read: () => readFileSync(resolve(folder, path)) });
  }
  return { index, name: basename(folder), messages };
}
