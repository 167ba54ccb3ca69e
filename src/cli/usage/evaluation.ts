import { type Command, InvalidArgumentError, Option } from 'commander';
import { CAUTIONS, CLASSIFIER_NAMES } from '../../config/account.ts';
import { define } from '../command.ts';

function messageCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number of messages, such as 2000.');
  return Number(text);
}

function addClassifiers(text: string, earlier: string[] = []): string[] {
  const names = CLASSIFIER_NAMES.filter((name) => text === name || text === 'all');
  if (names.length === 0) throw new InvalidArgumentError(`Allowed choices are all, ${CLASSIFIER_NAMES.join(', ')}.`);
  return [...new Set([...earlier, ...names])];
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
        addClassifiers,
      )
      .addOption(
        new Option('--feedback <kind>', 'teach every true label at once, or only what drags and reading would')
          .choices(['full', 'moves'])
          .default('full'),
      )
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
      'evaluate --account personal',
    ],
    () => import('../commands/evaluate.ts'),
  );
}
