#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { codeOf, faultOf, faultText, kindOf } from '../base/failure.ts';
import { placesOf } from '../config/places.ts';
import { loadVariables } from '../config/variables.ts';
import { printError } from './terminal/output.ts';
import { defineEvaluation } from './usage/evaluation.ts';
import { defineFiles } from './usage/files.ts';
import { defineLists } from './usage/lists.ts';
import { defineReview } from './usage/review.ts';
import { defineSetUp } from './usage/set-up.ts';
import { defineSweeping } from './usage/sweeping.ts';

// A reader that has left, such as `head`, is no reason to abandon work on a mailbox.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}

// Node ignores this signal, so that a write past `ulimit -f` fails with an error. atomically would make it fatal again.
process.on('SIGXFSZ', () => {});

// Only a large job starts a thread.
process.once('worker', (worker) => worker.once('online', async () => (await import('./long-run.ts')).tuneForLongRun()));

const program = new Command('mailsweep')
  .description(manifest.description)
  .version(manifest.version)
  .option('--config <file>', 'the accounts file (default: $MAILSWEEP_CONFIG, ./accounts.json, your config folder)')
  .option('--state <dir>', 'the state folder (default: state/ beside the accounts file)')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText('after', '\nExamples:\n  mailsweep add ann@fastmail.com\n  mailsweep sweep\n  mailsweep help history')
  // The value of a mistyped option may be a password.
  .configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=']*)=.*'/s, "$1'")) })
  .hook('preAction', (command) => loadVariables(placesOf(command.opts()).file))
  .exitOverride();

for (const defineGroup of [defineSetUp, defineSweeping, defineReview, defineLists, defineFiles, defineEvaluation]) {
  defineGroup(program);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const fault = faultOf(error);
    printError([`mailsweep: ${faultText(fault)}`, fault.stack].filter(Boolean).join('\n'));
    process.exitCode = kindOf(error) === 'usage' ? 2 : 1;
  }
}
