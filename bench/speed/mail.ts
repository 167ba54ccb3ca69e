import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { listCorpus } from '../../src/corpus/trec-index.ts';
import { type CorpusMessage, spamAssassinCorpus } from '../../test/support/corpus.ts';

const MAX_PAST = 3000;

/** A corpus, divided into what an account has learnt from and what is yet to come. */
export interface Mail {
  name: string;
  all: CorpusMessage[];
  past: CorpusMessage[];
  future: CorpusMessage[];
}

/** The corpus of a TREC index, or else SpamAssassin's. */
export function loadMail(index?: string): Mail {
  const all = index ? listed(resolve(index)) : spamAssassinCorpus();
  const middle = Math.min(Math.floor(all.length / 2), MAX_PAST);
  const name = index ? basename(dirname(resolve(index))) : 'spamassassin';
  return { name, all, past: all.slice(0, middle), future: all.slice(middle) };
}

function listed(index: string): CorpusMessage[] {
  return listCorpus(index).map(({ label, path: relative }) => {
    const path = resolve(dirname(index), relative);
    const text = readFileSync(path, 'latin1').replace(/^From .*\n/, '');
    return { label, path, raw: Buffer.from(text.replace(/\r?\n/g, '\r\n'), 'latin1') };
  });
}

export function only(wanted: string, messages: CorpusMessage[]): CorpusMessage[] {
  return messages.filter(({ label }) => label === wanted);
}

let serial = 0;

/** The same mail delivered once more, which makes it another message. */
export function redelivered({ raw }: Pick<CorpusMessage, 'raw'>): Buffer {
  return Buffer.concat([Buffer.from(`Received: by mx.example.org id ${++serial}\r\n`), raw]);
}

/** Goes round `messages` until there are `count`. */
export function* repeated(messages: CorpusMessage[], count: number): Generator<Pick<CorpusMessage, 'label' | 'raw'>> {
  for (let index = 0; index < count; index++) {
    const message = messages[index % messages.length];
    yield { label: message.label, raw: redelivered(message) };
  }
}
