// A sequence is plain data, so that a failing one can be pasted into regressions.test.ts.
import fc from 'fast-check';
import { DRAGS } from '../support/owner.ts';
import { MOVE_SUPPORT } from '../support/server.ts';
import { KINDS, type Kind, MAX_LETTERS } from './letters.ts';
import { ATTENTION, PLACES, type Place, type ServerKind } from './world.ts';

/** The `letter`th message delivered and its `copy`th visible copy, both counted round and round from 0. */
interface Target {
  letter?: number;
  copy?: number;
}

/** With `expunge: false`, the original stays behind as `\Deleted`. */
export type Act =
  | { do: 'deliver'; kind: Kind; to?: Place; old?: boolean }
  | ({ do: 'drag'; to: Place; by?: (typeof DRAGS)[number]; expunge?: boolean } & Target)
  | ({ do: 'copy'; to: Place } & Target)
  | ({ do: 'mark'; flag: string; on?: boolean } & Target)
  | ({ do: 'delete'; expunge?: boolean } & Target)
  | { do: 'purge' };

/**
 * What happens at the `nth` (from 0) such moment of a sweep. `kill` stops everything, and `cut` only the connection.
 * `during list` falls between two folders' statuses.
 */
export interface Upset {
  at: string;
  nth?: number;
  what: 'kill' | 'cut' | Act;
}

export interface Troubles {
  upsets?: Upset[];
  /** The server cannot deliver this letter. */
  unreadable?: number;
  /** The server refuses this. */
  refusing?: 'transfer' | 'remove';
}

export interface Sweep extends Troubles {
  do: 'sweep';
  backlog?: boolean;
}

/** The owner has mailsweep make the move, by `undo` or on the review page. */
export interface Ask extends Troubles {
  do: 'ask';
  to: 'INBOX' | 'Junk';
  letter?: number;
}

export type Step =
  Act | Sweep | Ask | { do: 'rename' | 'reset'; place: Place } | { do: 'wait'; hours: number } | { do: 'lose state' };

export interface Sequence {
  server: ServerKind;
  steps: Step[];
}

const one = fc.constantFrom;
const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const rarely = (arbitrary, freq: number) => weighted([freq - 1, one(undefined)], [1, arbitrary]);
const record = (fields) => fc.record(fields, { noNullPrototype: true });
const step = (name: string, fields = {}) => record({ do: one(name), ...fields });

// Faults come from many things happening to one message.
const letter = weighted([1, one(0)], [1, fc.nat(MAX_LETTERS - 1)]);
const target = { letter, copy: fc.nat(1) };
const place = one('INBOX', 'Junk', 'INBOX', ...PLACES);

const delivery = step('deliver', {
  kind: one(...KINDS),
  to: one('INBOX', 'INBOX', 'INBOX', 'INBOX', 'Junk', 'Junk', 'Archive'),
  old: rarely(one(true), 10),
});

const act = weighted(
  [2, delivery],
  [9, step('drag', { ...target, to: place, by: one(...DRAGS), expunge: one(true, false) })],
  [2, step('copy', { ...target, to: place })],
  [3, step('mark', { ...target, flag: one('\\Seen', ...ATTENTION), on: one(true, true, false) })],
  [1, step('delete', { ...target, expunge: one(true, false) })],
  [1, step('purge')],
);

const around = (...calls: string[]) => one(...calls.flatMap((call) => [`before ${call}`, `after ${call}`]));
const what = weighted([2, one('kill')], [1, one('cut')], [3, act], [1, delivery]);
const upset = weighted(
  [4, record({ at: around('transfer', 'addKeyword', 'remove'), what })],
  [3, record({ at: around('write'), nth: fc.nat(4), what })],
  [3, record({ at: around('fetch', 'flags', 'search'), nth: fc.nat(2), what })],
  [1, record({ at: one('during list', 'after list'), what })],
);

const troubles = {
  upsets: fc.array(upset, { maxLength: 3 }),
  unreadable: rarely(letter, 15),
  refusing: rarely(one('transfer', 'remove'), 15),
};

const anyStep = weighted(
  [12, step('sweep', { backlog: rarely(one(true), 5), ...troubles })],
  [2, step('ask', { letter, to: one('INBOX', 'Junk'), ...troubles })],
  [14, act],
  [2, step('reset', { place: one('INBOX', 'Junk', 'Archive') })],
  [1, step('rename', { place: one('Archive', 'Junk') })],
  [1, step('wait', { hours: one(2, 4 * 24, 10 * 24, 100 * 24) })],
  [1, step('lose state')],
);

export const sequences: fc.Arbitrary<Sequence> = record({
  server: record({ moves: one(...MOVE_SUPPORT), keywords: one(true, false) }),
  steps: fc
    .tuple(fc.array(delivery, { minLength: 1, maxLength: 2 }), fc.array(anyStep, { maxLength: 16, size: 'max' }))
    .map((parts) => parts.flat()),
});
