import type { Command } from 'commander';
import { define } from '../command.ts';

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
    () => import('../sweep.ts'),
  );
  define(
    program
      .command('run')
      .description('keep sweeping: on each schedule, and as soon as mail arrives')
      .argument('[account...]', 'accounts to sweep (default: all)')
      .option('--verbose', 'log idle sweeps too'),
    ['run', 'run personal work'],
    () => import('../run.ts'),
  );
}
