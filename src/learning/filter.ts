import { setImmediate } from 'node:timers/promises';
import type { Caution, ClassifierName } from '../config/account.ts';
import type {
  Classifier,
  ClassifierFactory,
  Verdict as ClassifierVerdict,
  Evidence,
  Label,
} from '../filter/classifier.ts';
import type { Excerpt } from '../mail/excerpt.ts';

/** The fewest lessons with which an account may move mail. */
const NEEDED: Record<Label, number> = { ham: 10, spam: 1 };
export const CAUTION_STEPS: Record<Caution, number> = { low: -0.5, normal: 0, high: 1, highest: 2 };
/** A lock's heartbeat shares the event loop. */
const BUSY_MILLISECONDS = 50;

export interface LabelledExcerpt {
  excerpt: Excerpt;
  label: Label;
  /** The owner corrected the filter, rather than let something stand. */
  strong: boolean;
  /** How sure the label is. Without one, a strong lesson is `said` and any other `seen`. */
  grade?: 'said' | 'seen' | 'inferred';
  /** It is a lesson of another account. */
  shared?: boolean;
  /** Rises with each lesson. It tells which of two corrections is the later, in whatever order they are learnt. */
  sequence?: number;
}

export interface Verdict extends ClassifierVerdict {
  /** The classifier's score for the words and header alone. */
  text: number;
  /** The sum of the signals, each held against the owner's own mail. */
  signals: number;
  /** Set when who sent it decided, against the score that it would have had. */
  rule?: 'impersonation' | 'junked-newsletter' | 'established';
}

interface Saved {
  name: ClassifierName;
  revision: number;
  learnt: Record<Label, number>;
  model: unknown;
}

/** The one way to a classifier, so that what `evaluate` measures is what a sweep runs. */
export class Filter {
  /** False when there was no saved model or it could not be used: the caller then teaches every lesson again. */
  readonly restored: boolean;
  readonly #name: ClassifierName;
  readonly #revision: number;
  readonly #caution: Caution;
  readonly #classifier: Classifier<Excerpt>;
  readonly #learnt: Record<Label, number>;

  constructor(name: ClassifierName, factory: ClassifierFactory<Excerpt>, caution: Caution, saved?: unknown) {
    const restored = restore(name, factory, saved);
    this.restored = restored !== undefined;
    this.#name = name;
    this.#revision = factory.revision;
    this.#caution = caution;
    this.#classifier = restored?.classifier ?? factory.create();
    this.#learnt = restored?.learnt ?? { ham: 0, spam: 0 };
  }

  judge(excerpt: Excerpt): Verdict {
    const decision = this.#classifier.judge(excerpt, CAUTION_STEPS[this.#caution]);
    return { ...decision, text: decision.score, signals: 0 };
  }

  async learn(examples: Iterable<LabelledExcerpt>): Promise<void> {
    let rested = performance.now();
    for (const example of examples) {
      this.#classifier.learn({ ...example, input: example.excerpt });
      this.#learnt[example.label]++;
      if (performance.now() - rested > BUSY_MILLISECONDS) {
        await setImmediate();
        rested = performance.now();
      }
    }
  }

  pretrain(example: LabelledExcerpt): void {
    this.#classifier.pretrain({ ...example, input: example.excerpt });
  }

  explain(excerpt: Excerpt, count: number): Evidence[] {
    return this.#classifier.explain(excerpt, count);
  }

  /** What the account still needs before it may move mail, in words. Other people's mail does not count. */
  missing(): string | undefined {
    const ham = NEEDED.ham - this.#learnt.ham;
    const spam = NEEDED.spam - this.#learnt.spam;
    const needs: string[] = [];
    if (ham > 0) {
      needs.push(`${ham} ${this.#learnt.ham > 0 ? 'more ' : ''}good ${ham === 1 ? 'message' : 'messages'} (read mail)`);
    }
    if (spam > 0) needs.push(`${spam} spam in Junk`);
    return needs.join(' and ') || undefined;
  }

  /** Plain JSON that `openFilter` takes back. */
  save(): unknown {
    const model = this.#classifier.save();
    return { name: this.#name, revision: this.#revision, learnt: { ...this.#learnt }, model } satisfies Saved;
  }
}

export async function openFilter(name: ClassifierName, caution: Caution, saved?: unknown): Promise<Filter> {
  return new Filter(name, await factoryOf(name), caution, saved);
}

async function factoryOf(name: ClassifierName): Promise<ClassifierFactory<Excerpt>> {
  if (name === 'fusion') return (await import('./filter/views.ts')).FUSION;
  return (await import('./filter/papers.ts')).PAPER_CLASSIFIERS[name];
}

function restore(name: ClassifierName, factory: ClassifierFactory<Excerpt>, saved: unknown) {
  const { name: savedName, revision, learnt, model } = (saved ?? {}) as Partial<Saved>;
  if (savedName !== name || revision !== factory.revision || model === undefined) return undefined;
  if (!learnt || !Number.isInteger(learnt.ham) || !Number.isInteger(learnt.spam)) return undefined;
  try {
    return { classifier: factory.create(model), learnt: { ...learnt } };
  } catch {
    // A model is only a cache of the lessons.
    return undefined;
  }
}
