import { hash } from 'node:crypto';
import { DAY } from '../../src/base/time.ts';
import type { Labelled } from '../../src/evaluate/replay.ts';
import { parseMessage } from '../../src/mail/parse.ts';
import type { Message } from './corpus.ts';

/** Changes one message of a mailbox's past. `chance` gives the same number, from 0 to 1, for the same seed and key. */
type Distortion = (message: Message, chance: (key: string) => number) => Labelled | Promise<Labelled>;

export function distort(past: Message[], distortion: Distortion, seed: number): Promise<Labelled[]> {
  const chance = (key: string): number => hash('sha256', `${seed} ${key}`, 'buffer').readUInt32BE() / 2 ** 32;
  return Promise.all(past.map((message) => distortion(message, chance)));
}

async function rewritten({ label, read }: Message, change: (text: string) => string): Promise<Labelled> {
  return { label, excerpt: await parseMessage(Buffer.from(change(read().toString('latin1')), 'latin1')) };
}

export const mislabel: Distortion = ({ excerpt, label, path }, chance) => {
  return { excerpt, label: chance(path) < 0.03 === (label === 'ham') ? 'spam' : 'ham' };
};

/** Each seed is one provider. The last two are made up, to stand for those that nobody has listed. */
const STAMPS = [
  {
    tag: '***SPAM***',
    fields: 'X-Spam-Flag: YES\nX-Spam-Status: Yes, score=# required=5.0 tests=BAYES_99,URIBL_BLACK',
  },
  { tag: '[SPAM]', fields: 'X-Microsoft-Antispam: BCL:#;\nX-Forefront-Antispam-Report: SCL:#;SFV:SPM;CAT:SPM;' },
  {
    tag: '*** SPAM ***',
    fields: 'X-Spam: Yes\nX-Rspamd-Action: add header\nX-Spamd-Result: default: True [# / 15.00]',
  },
  { tag: '{Verdacht?}', fields: 'X-Postfach-Urteil: unerwuenscht (#)\nX-Postfach-Ordner: Werbung' },
  { tag: 'Possible spam (#):', fields: 'Gateway-Verdict: junk; confidence=#' },
];

export const stamp =
  (seed: number): Distortion =>
  (message, chance) => {
    if (message.label === 'ham') return message;
    const { tag, fields } = STAMPS[seed % STAMPS.length] as (typeof STAMPS)[number];
    const stamped = `${fields}\nSubject: ${tag} `.replaceAll('#', (5 + 10 * chance(message.path)).toFixed(1));
    return rewritten(message, (text) => text.replace(/^Subject: ?/im, stamped));
  };

const DATE_OR_YEAR = /\b(?:\w{3}, +)?(\d\d? \w{3} \d{4})\b|(?<!\d)(?:199|20[0-2])\d(?=(?:[01]\d[0-3]\d\d*)?\b)/g;

/** Dates go back 12 to 14 months. Years by themselves and at the head of time stamps go back one, in the text too. */
export const age: Distortion = (message, chance) => {
  if (message.label === 'spam') return message;
  const gap = (365 + 60 * chance('gap')) * DAY;
  const older = (found: string, date?: string): string =>
    date ? new Date(Date.parse(`${date} GMT`) - gap).toUTCString().slice(0, 16) : String(Number(found) - 1);
  return rewritten(message, (text) => text.replace(DATE_OR_YEAR, older));
};
