import { DAY } from '../../src/base/time.ts';
import { identityOf } from '../../src/mail/identity.ts';

/** `blocked` comes from a domain on the account's block list, so it is spam whatever the filter has learnt. */
export const KINDS = ['spam', 'blocked', 'ham'] as const;
export type Kind = (typeof KINDS)[number];

export interface Letter {
  name: string;
  kind: Kind;
  raw: Buffer;
  /** What its lesson is filed under. */
  id: string;
}

/** In the past, because servers do not accept mail dated in the future. */
export const START = Date.UTC(2015, 0, 1, 12);
export const PAST_DATE = START - 20 * DAY;
export const SETTINGS = { classifier: 'naive-bayes', block: ['@blocked.example'] };

const WORDS = { ham: 'agenda minutes ', spam: 'jackpot pills ', blocked: 'jackpot pills ' };
const byText = new Map<string, Letter>();

function write(kind: Kind, number: number, repeats: number) {
  const name = `${kind} ${number}`;
  const header = `Received: by mx id ${number}\r\nFrom: s${number}@${kind}.example\r\n`;
  const raw = Buffer.from(`${header}\r\n${WORDS[kind].repeat(repeats)}\r\n`);
  const letter = { name, kind, raw, id: identityOf(raw) };
  byText.set(raw.toString(), letter);
  return letter;
}

const series = (kind: Kind, first: number, length: number, repeats: number) =>
  Array.from({ length }, (_, n) => write(kind, first + n, repeats));

export const MAX_LETTERS = 4;
export const LETTERS = Object.fromEntries(KINDS.map((kind) => [kind, series(kind, 0, MAX_LETTERS, 2)]));

/** The least that a filter judges by, and wordy enough that no lessons from the letters above can turn it round. */
export const PAST = { ham: series('ham', 100, 10, 3), spam: series('spam', 100, 1, 30) };

export const letterOf = (raw: Buffer) => byText.get(raw.toString());
