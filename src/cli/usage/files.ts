import type { Command } from 'commander';
import { define } from '../command.ts';

const PATHS = '.eml files, mbox files, Maildirs or folders of them; - or nothing for standard input';
const ACCOUNT = 'the account whose filter to use, where there are several';

export function defineFiles(program: Command): void {
  define(
    program
      .command('train')
      .description('teach the filter from files or an IMAP folder')
      .argument('[path...]', PATHS)
      .option('--spam', 'the mail is spam')
      .option('--ham', 'the mail is good')
      .option('--folder <name>', 'learn from this folder on the server instead of from files')
      .option('--account <name>', ACCOUNT)
      .option('--json', 'print the result as JSON'),
    [
      'train --spam ~/Takeout/Spam.mbox',
      'train --ham ~/Maildir --account work',
      'train --ham --folder Archive',
      'train --spam < offer.eml',
    ],
    () => import('../commands/train.ts'),
  );
  define(
    program
      .command('classify')
      .description('judge mail in files, changing nothing')
      .argument('[path...]', PATHS)
      .option('--account <name>', ACCOUNT)
      .option('--json', 'print the verdicts as JSON'),
    ['classify offer.eml', 'classify ~/Maildir | grep ^spam', 'classify --account work --json < Inbox.mbox'],
    () => import('../commands/classify.ts'),
  );
}
