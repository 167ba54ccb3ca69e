// Shrunk sequences that once broke a promise.
import { describe, expect, test } from 'vitest';
import { hasDovecot } from '../support/dovecot.ts';
import { openDovecotWorld } from './dovecot-world.ts';
import { openMemoryWorld } from './memory-world.ts';
import { play } from './play.ts';
import type { Sequence, Step } from './steps.ts';

const MOVES = { moves: 'move', keywords: true } as const;
const COPIES = { moves: 'uidplus', keywords: true } as const;

const spam: Step = { do: 'deliver', kind: 'spam' };
const junkMail: Step = { ...spam, to: 'Junk' };
const sweep: Step = { do: 'sweep' };
const unreadable: Step = { do: 'sweep', unreadable: 0 };
const flag: Step = { do: 'mark', flag: '\\Flagged' };
const read: Step = { do: 'mark', flag: '\\Seen' };
const undo = { do: 'ask', to: 'INBOX' } as const;
const sweepUpset = (at: string, what): Step => ({ do: 'sweep', upsets: [{ at, what }] });
const killedAfterCopy = sweepUpset('after transfer', 'kill');
const rescuedMonthsAgo: Step[] = [
  { do: 'deliver', kind: 'ham', to: 'Junk' },
  sweep,
  { do: 'drag', to: 'INBOX' },
  { do: 'wait', hours: 2400 },
];

/** Each ends with where the first message is, and what it teaches. */
const CASES: Record<string, Sequence & { ends: string }> = {
  'an original that the owner flags after it was copied stays in the inbox': {
    server: COPIES,
    steps: [spam, killedAfterCopy, flag],
    ends: 'INBOX and Junk: weak ham',
  },
  'a copy that the server cannot deliver is not made again': {
    server: COPIES,
    steps: [spam, killedAfterCopy, unreadable],
    ends: 'Junk: none',
  },
  'a move is not resumed while an arrival that may be its rescue cannot be read': {
    server: COPIES,
    steps: [spam, killedAfterCopy, { do: 'drag', copy: 1, to: 'INBOX' }, unreadable],
    ends: 'INBOX and INBOX: strong ham',
  },
  'a repeated undo makes no second copy while the first cannot be read': {
    server: COPIES,
    steps: [spam, sweep, { ...killedAfterCopy, ...undo }, { ...unreadable, ...undo }],
    ends: 'INBOX: strong ham',
  },
  'an undo after an interrupted move leaves one copy': {
    server: COPIES,
    steps: [spam, killedAfterCopy, undo],
    ends: 'INBOX: strong ham',
  },
  'our own copy teaches nothing when it is read late': {
    server: COPIES,
    steps: [spam, killedAfterCopy, read, unreadable],
    ends: 'INBOX and Junk: none',
  },
  'our own copy teaches nothing when other mail reached Junk just before it': {
    server: COPIES,
    steps: [spam, { do: 'sweep', upsets: [read, junkMail].map((what) => ({ at: 'before transfer', what })) }],
    ends: 'INBOX and Junk: none',
  },
  'a rescan that has to be tried again is still a rescan, and no rescue': {
    server: MOVES,
    steps: [spam, sweepUpset('before addKeyword', 'cut'), { do: 'reset', place: 'INBOX' }, unreadable],
    ends: 'INBOX: none',
  },
  'a rescan that has to be tried again is still a rescan, and no drag': {
    server: MOVES,
    steps: [spam, sweep, { do: 'copy', to: 'INBOX' }, sweep, { do: 'reset', place: 'Junk' }, unreadable],
    ends: 'INBOX and Junk: none',
  },
  'a rescue that moves on while it is being marked still gets the keyword': {
    server: MOVES,
    steps: [
      junkMail,
      sweep,
      { do: 'drag', to: 'Archive' },
      sweepUpset('before addKeyword', { do: 'drag', to: 'INBOX' }),
    ],
    ends: 'INBOX: weak ham',
  },
  'a rescue sticks however long the message lay in Junk': {
    server: { moves: 'move', keywords: false },
    steps: [
      spam,
      sweep,
      { do: 'wait', hours: 2400 },
      sweep,
      { do: 'drag', to: 'INBOX' },
      { do: 'sweep', backlog: true },
    ],
    ends: 'INBOX: strong ham',
  },
  'a move that was unfinished for months is still remembered': {
    server: { moves: 'move', keywords: false },
    steps: [
      spam,
      sweepUpset('after transfer', 'kill'),
      { do: 'wait', hours: 2400 },
      sweepUpset('after list', { do: 'drag', to: 'INBOX' }),
      { do: 'sweep', backlog: true },
    ],
    ends: 'INBOX: strong ham',
  },
  'an old copy in a folder that was renamed is no rescue of what has left Junk': {
    server: MOVES,
    steps: [spam, { do: 'copy', to: 'Archive' }, sweep, { do: 'purge' }, { do: 'rename', place: 'Archive' }],
    ends: 'Archive: none',
  },
  'a rescued copy stays though an identical one without the keyword lies beside it': {
    server: MOVES,
    steps: [
      { do: 'deliver', kind: 'blocked' },
      { do: 'copy', to: 'Archive' },
      sweep,
      { do: 'lose state' },
      { do: 'drag', to: 'INBOX' },
      { do: 'drag', copy: 1, to: 'INBOX' },
      { do: 'drag', to: 'INBOX' },
    ],
    ends: 'INBOX and INBOX: none',
  },
  'what leaves Junk after months is remembered until it turns up': {
    server: COPIES,
    steps: [...rescuedMonthsAgo, unreadable],
    ends: 'INBOX: strong ham',
  },
  'nothing is forgotten while an arrival cannot be read': {
    server: COPIES,
    steps: [...rescuedMonthsAgo, { do: 'reset', place: 'Junk' }, unreadable],
    ends: 'INBOX: strong ham',
  },
  'a copy out of Junk teaches nothing even when it is read': {
    server: MOVES,
    steps: [spam, sweep, read, { do: 'copy', to: 'Archive' }, sweep, sweep, { do: 'wait', hours: 96 }],
    ends: 'Archive and Junk: none',
  },
};

test('held mail is judged by the sweep that finishes the correction which the filter lacked', async () => {
  const report = { do: 'ask', letter: 0, to: 'Junk', upsets: [{ at: 'before transfer', what: 'cut' }] };
  const steps = [spam, { do: 'purge' }, spam, { do: 'lose state' }, report];
  expect(await play(openMemoryWorld, { server: MOVES, steps })).toEqual(['Junk: strong spam', 'Junk: none']);
});

describe.each([
  { where: 'in memory', open: openMemoryWorld },
  ...(hasDovecot ? [{ where: 'on Dovecot', open: openDovecotWorld }] : []),
])('$where', ({ open }) => {
  test.each(Object.entries(CASES))('%s', async (_, sequence) => {
    const [first] = await play(open, sequence);
    expect(first).toBe(sequence.ends);
  });
});
