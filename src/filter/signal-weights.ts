import type { Label } from './classifier.ts';

/** A signal that this share of the other label's senders have keeps none of its starting weight. */
const WORTHLESS_SHARE = 0.5;
/** What more of the good senders have than this may be on all mail, as when all of it comes through one list. */
const ROUTE_SHARE = 0.9;
/** Signals overlap, so each gets a `part` of its log ratio. `chance` is added to both shares. */
const LOG_RATIO = { part: 0.6, chance: 0.03 };
/** The `most` that the learnt weight counts, and the senders of each label with which it counts `half` of that. */
const LEARNT = { most: 0.4, half: 30, perSighting: 10 };

/** For each signal, how many messages could be tested for it and how many had it. */
export type SavedSignalWeights = Record<Label, { tested: number[]; found: number[] }>;

/** The weights of signals: each starts as it is given, is held against the other label's mail, and then is learnt. */
export class SignalWeights {
  readonly #starting: number[];
  readonly #counts: SavedSignalWeights;
  /** The weights that were asked for since the last lesson. */
  readonly #known: (number | undefined)[];

  constructor(starting: number[], saved?: SavedSignalWeights) {
    const none = () => ({ tested: starting.map(() => 0), found: starting.map(() => 0) });
    this.#starting = starting;
    this.#known = starting.map(() => undefined);
    this.#counts = structuredClone(saved) ?? { ham: none(), spam: none() };
  }

  of(signal: number): number {
    this.#known[signal] ??= this.#weigh(signal);
    return this.#known[signal];
  }

  #weigh(signal: number): number {
    const starting = this.#starting[signal] as number;
    const [own, other]: [Label, Label] = starting > 0 ? ['spam', 'ham'] : ['ham', 'spam'];
    const [inOwn, inOther] = [this.#share(own, signal), this.#share(other, signal)];
    const held = Math.abs(starting) * Math.max(0, 1 - inOther / WORTHLESS_SHARE);
    const learnt = LOG_RATIO.part * Math.log((inOwn + LOG_RATIO.chance) / (inOther + LOG_RATIO.chance));
    const { ham, spam } = this.#counts;
    // A signal that has hardly been seen has not been shown to be weak.
    const sightings = (ham.found[signal] as number) + (spam.found[signal] as number);
    const senders = Math.min(
      ham.tested[signal] as number,
      spam.tested[signal] as number,
      LEARNT.perSighting * sightings,
    );
    const trust = (LEARNT.most * senders) / (senders + LEARNT.half);
    const rarity = Math.min(1, (1 - this.#share('ham', signal)) / (1 - ROUTE_SHARE));
    return Math.sign(starting) * rarity * Math.max(0, held + trust * (learnt - held));
  }

  /** A signal's place in `presence` is undefined where the message cannot be tested. It counts as `worth` of one. */
  learn(presence: (boolean | undefined)[], label: Label, worth: number): void {
    const { tested, found } = this.#counts[label];
    this.#known.fill(undefined);
    presence.forEach((has, signal) => {
      if (has !== undefined) (tested[signal] as number) += worth;
      if (has) (found[signal] as number) += worth;
    });
  }

  save(): SavedSignalWeights {
    return structuredClone(this.#counts);
  }

  #share(label: Label, signal: number): number {
    const { tested, found } = this.#counts[label];
    return (found[signal] as number) / ((tested[signal] as number) + 1);
  }
}
