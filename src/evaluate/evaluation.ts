import type { Progress } from '../base/progress.ts';
import type { Caution, ClassifierName } from '../config/account.ts';
import { openFilter } from '../learning/filter.ts';
import { type Corpus, checkHistory, openCorpus } from './corpus.ts';
import { type Measures, measure, type Outcome } from './measures.ts';
import { type Labelled, type Protocol, replayEach } from './replay.ts';

export interface EvaluationSettings extends Protocol {
  caution: Caution;
  /** The index of a corpus to learn from first. */
  pretrain: string | null;
}

export interface ClassifierRun {
  classifier: ClassifierName;
  log: OutcomeLog;
  measures: Measures;
}

export interface Evaluation extends EvaluationSettings {
  corpus: string;
  /** Of the messages that were counted, in step with each run's outcomes. */
  paths: string[];
  runs: ClassifierRun[];
}

const FIELDS = 4;

/** Outcomes packed outside the heap. As objects, those of a large corpus would make it grow by hundreds of megabytes. */
class OutcomeLog {
  readonly #fields: Float64Array;
  #length = 0;

  constructor(capacity: number) {
    this.#fields = new Float64Array(capacity * FIELDS);
  }

  add({ label, spam, score, cut }: Outcome): void {
    this.#fields.set([Number(label === 'spam'), Number(spam), score, cut], this.#length++ * FIELDS);
  }

  /** The first `count` outcomes, one at a time. It can be gone through more than once. */
  outcomes(count = this.#length): Iterable<Outcome> {
    return { [Symbol.iterator]: () => this.#unpack(count) };
  }

  get lastCut(): number {
    return this.#fields[this.#length * FIELDS - 1] ?? 0;
  }

  *#unpack(count: number): Generator<Outcome> {
    const fields = this.#fields;
    for (let at = 0; at < count * FIELDS; at += FIELDS) {
      yield {
        label: fields[at] ? 'spam' : 'ham',
        spam: fields[at + 1] === 1,
        score: fields[at + 2] ?? 0,
        cut: fields[at + 3] ?? 0,
      };
    }
  }
}

export async function evaluate(
  corpus: Corpus,
  classifiers: ClassifierName[],
  settings: EvaluationSettings,
  progress: Progress,
): Promise<Evaluation> {
  const { history, caution, pretrain } = settings;
  checkHistory(corpus, history);
  const filters = await Promise.all(classifiers.map((name) => openFilter(name, caution)));

  if (pretrain !== null) {
    const { size, messages } = openCorpus(pretrain);
    let done = 0;
    for await (const { excerpt, label } of messages) {
      for (const filter of filters) filter.pretrain({ excerpt, label, strong: false });
      progress('Pretraining', ++done, size);
    }
  }

  const paths: string[] = [];
  async function* noted(): AsyncGenerator<Labelled> {
    for await (const message of corpus.messages) {
      progress('Replaying', paths.push(message.path), corpus.size);
      yield message;
    }
  }
  const logs = classifiers.map((classifier) => ({ classifier, log: new OutcomeLog(corpus.size - history) }));
  for await (const outcomes of replayEach(noted(), filters, settings)) {
    for (const [index, outcome] of outcomes.entries()) logs[index]?.log.add(outcome);
  }
  const runs = logs.map((run) => ({ ...run, measures: measure(run.log.outcomes()) }));
  return { ...settings, corpus: corpus.name, paths: paths.slice(history), runs };
}

/** What the TREC spam filter evaluation toolkit reads: `judge` is the true label and `class` the filter's. */
export function* resultLines(paths: string[], outcomes: Iterable<Outcome>): Generator<string> {
  let at = 0;
  for (const { label, spam, score } of outcomes) {
    yield `${paths[at++]} judge=${label} class=${spam ? 'spam' : 'ham'} score=${score}\n`;
  }
}
