import { type Command, InvalidArgumentError, Option } from 'commander';
import { CAUTIONS, CLASSIFIER_NAMES } from '../../config/account.ts';
import { HABIT_NAMES } from '../../evaluate/habits.ts';
import { define } from '../command.ts';

function messageCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number of messages, such as 2000.');
  return Number(text);
}

function dailyCount(text: string): number {
  if (messageCount(text) === 0) throw new InvalidArgumentError('Give at least 1 message a day.');
  return Number(text);
}

/** Reads an option that can be repeated, and that takes one of `choices` or `all`. */
function someOf(choices: readonly string[]): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => {
    const names = choices.filter((name) => text === name || text === 'all');
    if (names.length === 0) throw new InvalidArgumentError(`Allowed choices are all, ${choices.join(', ')}.`);
    return [...new Set([...earlier, ...names])];
  };
}

export function defineEvaluation(program: Command): void {
  define(
    program
      .command('evaluate')
      .description('replay labelled mail and report how accurate each classifier is')
      .argument('[index]', 'a file of "ham PATH" and "spam PATH" lines, with paths relative to it')
      .option('--account <name>', "replay this account's own lessons instead of an index")
      .option(
        '--classifier <name>',
        `${CLASSIFIER_NAMES.join(', ')} or all; can be repeated (default: fusion, or all with --account)`,
        someOf(CLASSIFIER_NAMES),
      )
      .addOption(
        new Option('--feedback <kind>', 'teach every true label at once, or only what drags and reading would')
          .choices(['full', 'moves'])
          .default('full'),
      )
      .addOption(
        new Option(
          '--owner <habit>',
          `sweep a mailbox whose owner is ${HABIT_NAMES.join(', ')} or all; can be repeated`,
        )
          .argParser(someOf(HABIT_NAMES))
          .conflicts(['account', 'feedback', 'results', 'report']),
      )
      .option('--per-day <n>', 'with --owner, how many messages arrive between two sweeps (default: 50)', dailyCount)
      .option('--history <n>', 'learn the first n messages without counting them', messageCount, 0)
      .option('--pretrain <index>', "learn from this corpus first (default: none, or the account's)")
      .addOption(new Option('--caution <level>', "shift the cut (default: normal, or the account's)").choices(CAUTIONS))
      .option('--results <file>', "write the TREC toolkit's lines; for several classifiers, to FILE.CLASSIFIER")
      .option('--report <file>', 'write an HTML page with ROC curves, learning curves and score distributions')
      .option('--json', 'print the measures as JSON'),
    [
      'evaluate corpus/index',
      'evaluate corpus/index --classifier all --report report.html',
      'evaluate corpus/index --feedback moves --history 2000',
      'evaluate corpus/index --owner all --history 400 --per-day 50',
      'evaluate --account personal',
    ],
    () => import('../commands/evaluate.ts'),
  );
}
