import { inertJson, printable } from '../../base/printable.ts';
import { oneAccount } from '../../config/load.ts';
import { type Classified, openClassifier } from '../../review/classify.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { MessageFiles } from '../message-files.ts';
import { paint, print, printError } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';

const COLOURS = { spam: 'red', ham: 'green', unsure: 'yellow' } as const;

export const action: Action<{ account?: string; json?: boolean }> = async (paths, options) => {
  const files = new MessageFiles(paths);
  const account = oneAccount(await openConfig(options), options.account);
  const { missing, classifyEach } = await withProgress((progress) => openClassifier(account, progress));
  if (missing) printError(`${account.name} cannot judge yet: it needs ${missing}. Run "mailsweep sweep" or "train".`);

  // The JSON is one object, written as it comes so that memory stays flat.
  if (options.json) process.stdout.write(`{ "account": ${json(account.name)}, "messages": [`);
  let count = 0;
  await withProgress(async (progress) => {
    for await (const judged of classifyEach(files.read())) {
      // Nothing is being changed, so there is no reason to go on once the reader has left.
      if (!process.stdout.writable) return;
      if (options.json) process.stdout.write(`${count > 0 ? ',' : ''}\n  ${json(judged)}`);
      else print(lineOf(judged));
      count++;
      if (!process.stdout.isTTY) progress('judging', count);
    }
  });
  if (options.json) print(`\n], "failures": ${json(files.failures)} }`);
  else if (count === 0 && files.failures.length === 0) printError(`No messages in ${files.paths.join(', ')}.`);
  return files.report();
};

function lineOf({ path, number, verdict, score, subject }: Classified): string {
  const place = number === undefined ? path : `${path}#${number}`;
  const details = printable(`${place}  ${subject}`).trimEnd();
  return `${paint(COLOURS[verdict], verdict.padEnd(4))} ${score.toFixed(3).padStart(7)}  ${details}`;
}

function json(value: unknown): string {
  return inertJson(JSON.stringify(value));
}
