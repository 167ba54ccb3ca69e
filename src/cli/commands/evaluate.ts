import { createWriteStream, existsSync } from 'node:fs';
import { access, appendFile, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { withCommas } from '../../base/counted.ts';
import { Failure } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { type Account, type Caution, CLASSIFIER_NAMES, type ClassifierName } from '../../config/account.ts';
import { oneAccount } from '../../config/load.ts';
import { reasonOf } from '../../corpus/file.ts';
import { listCorpus } from '../../corpus/trec-index.ts';
import { type Corpus, checkHistory, lessonsCorpus, openCorpus } from '../../evaluate/corpus.ts';
import { type Evaluation, evaluate, resultLines } from '../../evaluate/evaluation.ts';
import { HABIT_HEADINGS, habitFigures, measureHabit } from '../../evaluate/habit-measures.ts';
import { HABITS, type HabitName } from '../../evaluate/habits.ts';
import { playHabit, ReplayMailbox } from '../../evaluate/owner.ts';
import type { Protocol } from '../../evaluate/replay.ts';
import { describeEvaluation, figuresOf, footnotesOf, HEADINGS, jsonOf } from '../../evaluate/summary.ts';
import { openConfig } from '../accounts.ts';
import type { Action, GlobalOptions } from '../command.ts';
import { print, printError, printJson } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';
import { type Cell, printTable } from '../terminal/table.ts';

interface Options extends Protocol {
  account?: string;
  classifier?: ClassifierName[];
  owner?: HabitName[];
  perDay?: number;
  pretrain?: string;
  caution?: Caution;
  results?: string;
  report?: string;
  json?: boolean;
}

async function corpusOf(index: string | undefined, options: Options & GlobalOptions): Promise<[Corpus, Account?]> {
  if (index !== undefined && options.account === undefined) return [openCorpus(index)];
  if (index !== undefined || options.account === undefined) {
    throw new Failure('usage', {
      code: 'no-corpus',
      cause: 'evaluate needs either an index file or --account NAME, but not both',
    });
  }
  const account = oneAccount(await openConfig(options), options.account);
  return [await lessonsCorpus(account), account];
}

function cannotWrite(file: string): (error: unknown) => never {
  return (error) => {
    throw new Failure('permanent', { code: 'cannot-write', cause: `cannot write ${file}: ${reasonOf(error)}` });
  };
}

/** A replay can take minutes, so a slip in an output's name is found first. */
async function checkOutputs(outputs: (string | undefined)[], inputs: (string | null | undefined)[]): Promise<void> {
  const taken = inputs.map((file) => file && resolve(file));
  for (const file of outputs.filter((file) => file !== undefined)) {
    if (taken.includes(resolve(file))) {
      throw new Failure('usage', {
        code: 'file-named-twice',
        cause: `${file} is named twice, and would be overwritten`,
      });
    }
    taken.push(resolve(file));
    // An existing file must open for writing, and a new one needs its folder.
    const probe = existsSync(file) ? appendFile(file, '') : access(dirname(file), constants.W_OK);
    await probe.catch(cannotWrite(file));
  }
}

async function write(file: string, pieces: Iterable<string>): Promise<void> {
  await pipeline(pieces, createWriteStream(file)).catch(cannotWrite(file));
  printError(`Wrote ${file}`);
}

function printMeasures(evaluation: Evaluation): void {
  const rows = evaluation.runs.flatMap(({ classifier, measures }): (string | Cell)[][] => [
    [classifier, ...figuresOf(measures).map(({ value }) => value)],
    ['', ...figuresOf(measures).map(({ interval }): Cell => ({ text: interval, style: 'dim' }))],
  ]);
  print(printable(`${evaluation.corpus}: ${describeEvaluation(evaluation)}`));
  print();
  printTable([['Classifier', ...HEADINGS].map((text) => ({ text, style: 'bold' })), ...rows]);
  print();
  print(footnotesOf(evaluation).join('\n'));
}

async function evaluateHabits(corpus: Corpus, habits: HabitName[], options: Options): Promise<void> {
  const { history, perDay = 50, caution = 'normal', pretrain, classifier: classifiers = ['fusion'] } = options;
  checkHistory(corpus, history);
  const messages = listCorpus(corpus.name);
  const runs = [];
  for (const habit of habits) {
    for (const classifier of classifiers) {
      const mailbox = new ReplayMailbox({ classifier, caution, pretrain });
      const deliveries = await withProgress((progress) =>
        playHabit(HABITS[habit], messages, mailbox, { history, perDay }, (_, ...counts) => progress(habit, ...counts)),
      );
      runs.push({ habit, classifier, ...measureHabit(deliveries) });
    }
  }
  const judged = corpus.size - history;
  if (options.json) {
    const settings = { history, perDay, caution, pretrain: pretrain ?? null };
    return printJson({ corpus: corpus.name, ...settings, messages: judged, habits: runs });
  }
  const calendar = `${withCommas(judged)} messages at ${perDay} a day after a past of ${withCommas(history)}`;
  print(printable(`${corpus.name}: ${calendar}; ${caution} caution`));
  print();
  printTable([
    ['Habit', 'Classifier', ...HABIT_HEADINGS].map((text) => ({ text, style: 'bold' })),
    ...runs.map((run) => [run.habit, run.classifier, ...habitFigures(run)]),
  ]);
}

export const action: Action<Options> = async ([index], options) => {
  const { feedback, history, results, report } = options;
  const [corpus, account] = await corpusOf(index, options);
  if (options.owner) {
    await evaluateHabits(corpus, options.owner, options);
    return true;
  }
  if (options.perDay) throw new Failure('usage', { code: 'no-owner', cause: '--per-day needs --owner HABIT' });
  const classifiers = options.classifier ?? (account ? [...CLASSIFIER_NAMES] : ['fusion']);
  const caution = options.caution ?? account?.caution ?? 'normal';
  const pretrain = options.pretrain ?? account?.pretrain ?? null;
  await checkOutputs([results, report], [index, pretrain]);

  const settings = { feedback, history, caution, pretrain };
  const evaluation = await withProgress((progress) => evaluate(corpus, classifiers, settings, progress));
  if (options.json) printJson(jsonOf(evaluation));
  else printMeasures(evaluation);

  if (results !== undefined) {
    for (const { classifier, log } of evaluation.runs) {
      await write(
        classifiers.length > 1 ? `${results}.${classifier}` : results,
        resultLines(evaluation.paths, log.outcomes()),
      );
    }
  }
  if (report !== undefined) {
    const { reportPage } = await import('../../evaluate/report/page.ts');
    await write(report, [await reportPage(evaluation)]);
  }
  return true;
};
