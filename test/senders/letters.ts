import { DAY } from '../../src/base/time.ts';
import { originOf } from '../../src/mail/origin.ts';
import { Senders } from '../../src/senders/senders.ts';
import { domainIn, ownServer } from './servers.ts';

export const header = (...lines) => Buffer.from(`${lines.flat().join('\r\n')}\r\n`).toString('latin1');
export const letter = (top, from, ...more) => originOf(header(top, `From: ${from}`, ...more));
export const passing = (from, ...more) => letter(ownServer(domainIn(from), 'pass'), from, ...more);
export const failing = (from, ...more) => letter(ownServer(domainIn(from), 'fail'), from, ...more);

let serial = 0;

export function keep(senders, origin, { times = 1, day = 0 } = {}) {
  for (let n = 0; n < times; n++) senders.noteKept(`kept ${++serial}`, origin, day * DAY + serial);
}

/** An owner who has kept a message from each of six domains. */
export function sendersBehind(server = ownServer, settings = {}) {
  const senders = Senders.empty({ user: 'ann@example.org', ...settings });
  for (const name of 'abcdef') keep(senders, letter(server(`${name}.example`, 'pass'), `news@${name}.example`));
  return senders;
}
