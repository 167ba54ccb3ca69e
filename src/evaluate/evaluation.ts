import { Failure } from '../base/failure.ts';
import type { Progress } from '../base/progress.ts';
import type { Caution, ClassifierName } from '../config/account.ts';
import { countCorpus, readCorpus } from '../corpus/trec-index.ts';
import { openFilter } from '../learning/filter.ts';
import { type Measures, measure, type Outcome } from './measures.ts';
import { OutcomeLog } from './outcome-log.ts';
import { type Labelled, type Protocol, replayEach } from './replay.ts';

/** Labelled mail in the order of its arrival. */
export interface Corpus {
  name: string;
  size: number;
  messages: Iterable<Labelled & { path: string }> | AsyncIterable<Labelled & { path: string }>;
}

export interface Settings extends Protocol {
  caution: Caution;
  /** The index of a corpus to learn from first. */
  pretrain: string | null;
}

export interface Run {
  classifier: ClassifierName;
  log: OutcomeLog;
  measures: Measures;
}

export interface Evaluation extends Settings {
  corpus: string;
  /** Of the messages that were counted, in step with each run's outcomes. */
  paths: string[];
  runs: Run[];
}

export async function openCorpus(index: string): Promise<Corpus> {
  const size = await countCorpus(index);
  if (size === 0) throw new Failure('permanent', `${index} lists no messages`);
  return { name: index, size, messages: readCorpus(index) };
}

export async function evaluate(
  corpus: Corpus,
  classifiers: ClassifierName[],
  settings: Settings,
  progress: Progress,
): Promise<Evaluation> {
  const { history, caution, pretrain } = settings;
  if (history >= corpus.size) {
    throw new Failure('usage', `--history ${history} leaves nothing to judge: ${corpus.name} has only ${corpus.size}`);
  }
  const filters = await Promise.all(classifiers.map((name) => openFilter(name, caution)));

  if (pretrain !== null) {
    const { size, messages } = await openCorpus(pretrain);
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
