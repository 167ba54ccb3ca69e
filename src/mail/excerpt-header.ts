import { FIELD_VALUE } from './header.ts';

const HEADER_LENGTH = 2560;
const FIELD_LENGTH = 256;
/** Relays add theirs on top, so of a long trail the last, which are nearest to the sender, are kept. */
const MAX_RECEIVED = 7;
/** So that one field, repeated, does not push out the others. */
const MAX_REPEATS = 5;

const TIME_RECEIVED = /;[^;]*$| \d{4}-\d\d-\d\d .*/;

type Trim = (value: string) => string;
const whole: Trim = (value) => value;
const matches =
  (pattern: RegExp): Trim =>
  (value) =>
    value.match(pattern)?.join(' ') ?? '';
/** Ids often count time. Their form, which tells what program made them, does not. */
const shape: Trim = (value) => value.replace(/\d/g, '0');

/**
 * Junk carries its provider's verdict and mail clients mark what they store, under names that no list could cover. A
 * classifier that saw those would learn to catch only what is caught already, so this lists what is kept instead.
 * Dates go too: Junk is recent and kept mail is old, so they would make all new mail look like spam.
 */
const KEPT = new Map<string, Trim>([
  ...[
    'from sender reply-to to cc return-path organization list-id precedence auto-submitted',
    'mime-version content-transfer-encoding content-disposition content-language content-class',
    'x-mailer user-agent x-mimeole x-priority x-msmail-priority importance x-originating-ip x-accept-language',
  ]
    .flatMap((names) => names.split(' '))
    .map((name) => [name, whole] as const),
  ['content-type', (value) => value.replace(/boundary=[^;]*/i, shape)],
  ['message-id', shape],
  ['in-reply-to', shape],
  ['list-unsubscribe', matches(/(?<=@|\/\/)[\w.-]+/g)],
  ['date', matches(/[+-]\d{4}\b.*/)],
  ['received', (value) => value.replace(TIME_RECEIVED, '').replace(/ id [^ ]+/, ' id')],
  ['dkim-signature', matches(/\bd=[\w.-]+/g)],
  ['authentication-results', matches(/\b(?:spf|dkim|dmarc)=\w+/g)],
]);

const FIELD = new RegExp(`^(${[...KEPT.keys()].join('|')})${FIELD_VALUE}`, 'gim');

/** The fields that tell who sent a message and how it came, one a line. */
export function excerptOfHeader(header: string): string {
  const trail: string[] = [];
  const counts = new Map<string, number>();
  let kept = '';
  for (const [, name = '', folded = ''] of header.matchAll(FIELD)) {
    const key = name.toLowerCase();
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > MAX_REPEATS && key !== 'received') continue;
    const value = folded.slice(0, 4 * FIELD_LENGTH).replace(/[\t\r\n][ \t\r\n]*/g, ' ');
    const line = `${name}: ${KEPT.get(key)?.(value).trim().slice(0, FIELD_LENGTH)}\n`;
    if (key === 'received') trail.push(line);
    else kept += line;
  }
  return (kept + trail.slice(-MAX_RECEIVED).reverse().join('')).slice(0, HEADER_LENGTH);
}
