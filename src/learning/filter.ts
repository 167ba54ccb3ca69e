import { setImmediate } from 'node:timers/promises';
import type { Caution, ClassifierName } from '../config/account.ts';
import { type Evidence, heaviest, reading } from '../filter/classifier.ts';
import { fusion } from '../filter/fusion/fusion.ts';
import { checksumOf } from '../filter/packing.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import type { Senders } from '../senders/senders.ts';
import { factsOf } from './filter/facts.ts';
import { isTelling } from './filter/plain-text.ts';
import { type LabelledExcerpt, type SavedScorer, Scorer, type TextClassifier } from './filter/scorer.ts';
import type { SignalName } from './filter/sightings.ts';
import { SIGNALS, sentenceOf } from './filter/signals.ts';
import { decide, type Reason, type Verdict } from './filter/verdict.ts';
import { VIEW_COUNT, viewsOf } from './filter/views.ts';

export type { LabelledExcerpt, Reason, Verdict };

export const CAUTION_STEPS: Record<Caution, number> = { low: -0.5, normal: 0, high: 1, highest: 2 };
/** The fewest good lessons with which an account may move mail. */
const MIN_GOOD_LESSONS = 10;
/** Raise it whenever the same lessons would give another model. */
const REVISION = 4;
/** A lock's heartbeat shares the event loop. */
const BUSY_MILLISECONDS = 50;

interface Saved {
  /** Tells the code that made it from any other. */
  maker: string;
  model: SavedScorer;
  checksum: number;
}

/** The one way to a verdict, so that what `evaluate` measures is what a sweep runs. */
export class Filter {
  /** False when there was no saved model or it could not be used: the caller then teaches every lesson again. */
  readonly restored: boolean;
  readonly #maker: string;
  readonly #caution: number;
  readonly #needsSpam: boolean;
  readonly #scorer: Scorer;

  constructor(name: ClassifierName, factory: TextClassifier, caution: Caution, saved?: unknown) {
    this.#maker = `${name} ${factory.revision} ${REVISION} ${checksumOf(SIGNALS)}`;
    const { maker, model, checksum } = (saved ?? {}) as Partial<Saved>;
    this.restored = maker === this.#maker && checksum === checksumOf(model);
    this.#caution = CAUTION_STEPS[caution];
    this.#needsSpam = name !== 'fusion';
    this.#scorer = new Scorer(factory, this.restored ? model : undefined);
  }

  /** Without `senders`, everyone is a stranger. With its `id`, a message that they have noted does not vouch for itself. */
  judge(excerpt: Excerpt, senders?: Senders, id?: string): Verdict {
    return this.#decide(excerpt, senders, id).verdict;
  }

  /** Why it is judged so, heaviest first. */
  reasons(excerpt: Excerpt, senders?: Senders, id?: string): Reason[] {
    const facts = factsOf(excerpt);
    return this.#decide(excerpt, senders, id)
      .reasons.map((reason) => ({
        ...reason,
        sentence: reason.sentence || sentenceOf(reason.name as SignalName, facts),
      }))
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  }

  /** The words that weighed most, up to `count` each way, heaviest first. */
  explain(excerpt: Excerpt, count: number): Evidence[] {
    const all = this.#scorer.classifier.explain(excerpt, Number.POSITIVE_INFINITY);
    return heaviest(
      all.filter(({ feature }) => isTelling(feature)),
      count,
    );
  }

  async learn(lessons: Iterable<LabelledExcerpt>): Promise<void> {
    let rested = performance.now();
    for (const lesson of lessons) {
      this.#scorer.learn(lesson);
      if (performance.now() - rested > BUSY_MILLISECONDS) {
        await setImmediate();
        rested = performance.now();
      }
    }
  }

  /** Other people's mail teaches the classifier alone: it says nothing of how the owner's will score. */
  pretrain({ excerpt, label, strong }: LabelledExcerpt): void {
    this.#scorer.classifier.pretrain({ input: excerpt, label, strong });
  }

  /** What the account still needs before it may move mail, in words. A `pretrain` corpus does not count. */
  missing(): string | undefined {
    const { ham, spam } = this.#scorer.learnt;
    const lacking = MIN_GOOD_LESSONS - ham;
    const needs: string[] = [];
    if (lacking > 0)
      needs.push(`${lacking} ${ham > 0 ? 'more ' : ''}good ${lacking === 1 ? 'message' : 'messages'} (read mail)`);
    if (this.#needsSpam && spam === 0) needs.push('1 spam in Junk');
    return needs.join(' and ') || undefined;
  }

  /** Plain JSON that `openFilter` takes back. */
  save(): unknown {
    const model = this.#scorer.save();
    return { maker: this.#maker, model, checksum: checksumOf(model) } satisfies Saved;
  }

  #decide(excerpt: Excerpt, senders?: Senders, id?: string): ReturnType<typeof decide> {
    return decide(this.#scorer.assess(excerpt, this.#caution), senders?.standing(excerpt, id));
  }
}

export async function openFilter(name: ClassifierName, caution: Caution, saved?: unknown): Promise<Filter> {
  const factory =
    name === 'fusion'
      ? reading(viewsOf, fusion(VIEW_COUNT))
      : (await import('./filter/papers.ts')).PAPER_CLASSIFIERS[name];
  return new Filter(name, factory, caution, saved);
}
