import { type Command, InvalidArgumentError, Option } from 'commander';
import { define } from '../command.ts';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

function portOption(): Option {
  return new Option('--port <number>', "the review page's port, or 0 for any free one")
    .argParser(parsePort)
    .default(7726);
}

export function defineSweeping(program: Command): void {
  define(
    program
      .command('sweep')
      .description('learn from what you moved, and move new spam to Junk, once')
      .argument('[account...]', 'accounts to sweep (default: all)')
      .option('--dry-run', 'show what would happen, and change nothing')
      .option('--backlog', 'judge all unread mail, however old')
      .option('--quiet', 'print only failures, for cron')
      .option('--json', 'print the report as JSON'),
    ['sweep', 'sweep work --dry-run', 'sweep --backlog', 'sweep --quiet'],
    () => import('../commands/sweep.ts'),
  );
  define(
    program
      .command('run')
      .description('keep sweeping: on each schedule, and as soon as mail arrives')
      .argument('[account...]', 'accounts to sweep (default: all)')
      .option('--verbose', 'log idle sweeps too')
      .option('--web', 'serve the review page too')
      .addOption(portOption().implies({ web: true })),
    ['run', 'run personal work', 'run --web'],
    () => import('../commands/run.ts'),
  );
  define(
    program
      .command('web')
      .description('serve the review page: see what was moved and why, and put it right')
      .argument('[account...]', 'accounts to show (default: all)')
      .addOption(portOption()),
    ['web', 'web work --port 8080'],
    () => import('../commands/web.ts'),
  );
}
