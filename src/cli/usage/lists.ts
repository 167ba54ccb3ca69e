import type { Command } from 'commander';
import { define } from '../command.ts';

const LISTS = [
  ['block', "move a sender's new mail to Junk, however good it looks"],
  ['allow', "never move a sender's mail, unless it is forged"],
] as const;

export function defineLists(program: Command): void {
  for (const [list, description] of LISTS) {
    define(
      program
        .command(list)
        .description(description)
        .argument('[sender...]', 'addresses, or @domains with their subdomains (default: print the list)')
        .option('--account <name>', 'only this account (default: every account)')
        .option('--remove', 'take them off the list')
        .option('--json', 'print JSON'),
      [`${list} news@shop.example`, `${list} @shop.example --account work`, `${list} --remove @shop.example`, list],
      async () => ({ action: (await import('../commands/lists.ts')).actionFor(list) }),
    );
  }
  define(
    program
      .command('digest')
      .description('sum up what was moved, the close calls and what looks good in Junk, since the last digest')
      .argument('[account...]', 'accounts to sum up (default: all)')
      .option('--deliver', 'sweep, and put the digest in the inbox')
      .option('--json', 'print JSON'),
    ['digest', 'digest work --deliver'],
    () => import('../commands/digest.ts'),
  );
}
