import { type Command, InvalidArgumentError, Option } from 'commander';
import { DAY, HOUR, MINUTE } from '../../base/time.ts';
import { define } from '../command.ts';

const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
const ACCOUNT = ['--account <name>', 'the account (default: whichever has it)'] as const;

function parseSince(text: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?(m|h|d|w)(?:in|inute|our|ay|eek)?s?$/.exec(text.toLowerCase()) ?? [];
  if (count) return Date.now() - Number(count) * (UNITS[unit] ?? 0);
  // A date alone would be taken as UTC.
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length === 10 ? `${text}T00:00` : text) : Number.NaN;
  if (Number.isNaN(time))
    throw new InvalidArgumentError('Give a span such as 30m, 12h, 1d or 2w, or a date as YYYY-MM-DD.');
  return time;
}

function parseLimit(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text) || Number.POSITIVE_INFINITY;
}

export function defineReview(program: Command): void {
  define(
    program
      .command('status')
      .description('say whether each account is being kept clean; exits 1 if one is not')
      .argument('[account...]', 'accounts to show (default: all)')
      .option('--json', 'print JSON'),
    ['status', 'status work --json'],
    () => import('../commands/status.ts'),
  );
  define(
    program
      .command('history')
      .description('list what was moved and what was learnt')
      .argument('[account...]', 'accounts to show (default: all)')
      .option('--account <name>', 'the same as naming it')
      .option('--since <when>', 'only after a span (30m, 12h, 1d, 2w) or a date', parseSince)
      .option(
        '--search <words>',
        'only with these words or "phrases" in the name, address or subject, kept mail included',
      )
      .option('--moved', 'only mail that was moved')
      .option('--learned', 'only lessons')
      .option('--kept', 'only mail that was kept')
      .option('--all', 'kept mail, inferred lessons and those of the first sweep too')
      .option('--close-calls', 'only verdicts near the cut; prints nothing if there are none')
      .option('--probably-good', 'only mail that your provider junked and that looks good')
      .option('--limit <count>', 'the newest so many, or 0 for all (default: 50 without --since or --json)', parseLimit)
      .option('--json', 'print JSON'),
    ['history', 'history --learned --since 1h', 'history --search invoice', 'history --since 1d --close-calls'],
    () => import('../commands/history.ts'),
  );
  define(
    program
      .command('explain')
      .description('say why a message was or was not moved')
      .argument('<id|file>', 'an id from "history", an .eml file, or - for standard input')
      .option(...ACCOUNT)
      .option('--json', 'print JSON'),
    ['explain 3fa85f64', 'explain message.eml --account work'],
    () => import('../commands/explain.ts'),
  );
  define(
    program
      .command('undo')
      .description('rescue messages from Junk, as dragging them out does')
      .argument('[id...]', 'ids from "history"')
      .option('--last', 'return all that the last sweep moved, for good, without teaching')
      .option(...ACCOUNT)
      .option('--json', 'print JSON'),
    ['undo 3fa85f64', 'undo --last --account work'],
    () => import('../commands/undo.ts'),
  );
  define(
    program
      .command('forget')
      .description("drop a lesson, a trusted sender, or all of an account's state")
      .argument('[id|address...]', 'lessons by their id from "history", or senders to stop trusting')
      .addOption(new Option('--all', 'everything that the account has learnt and recorded').conflicts('mailbox'))
      .option('--mailbox', 'which mailbox the state describes, after changing "host" or "user"')
      .option('--yes', 'do not ask before --all')
      .option(...ACCOUNT)
      .option('--json', 'print JSON'),
    ['forget 3fa85f64', 'forget news@example.com', 'forget --all --account work'],
    () => import('../commands/forget.ts'),
  );
}
