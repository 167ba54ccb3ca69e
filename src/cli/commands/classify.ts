import { pMapIterable } from 'p-map';
import { inertJson, printable } from '../../base/printable.ts';
import { oneAccount } from '../../config/load.ts';
import type { StoredMessage } from '../../corpus/sources.ts';
import type { Label } from '../../filter/classifier.ts';
import type { Filter } from '../../learning/filter.ts';
import { loadFilter } from '../../learning/trained-filter.ts';
import { READ_AHEAD } from '../../mail/limits.ts';
import { parseMessage } from '../../mail/parse.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { MessageFiles } from '../message-files.ts';
import { paint, print, printError } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';

interface Judged extends Omit<StoredMessage, 'raw'> {
  /** `unsure` until the account has enough lessons to move mail. */
  verdict: Label | 'unsure';
  score: number;
  cut: number;
  sender: string;
  subject: string;
}

const COLOURS = { spam: 'red', ham: 'green', unsure: 'yellow' } as const;

export const action: Action<{ account?: string; json?: boolean }> = async (paths, options) => {
  const files = new MessageFiles(paths);
  const account = oneAccount(await openConfig(options), options.account);
  const filter = await withProgress((progress) => loadFilter(account, progress));
  const missing = filter.missing();
  if (missing) printError(`${account.name} cannot judge yet: it needs ${missing}. Run "mailsweep sweep" or "train".`);

  // The JSON is one object, written as it comes so that memory stays flat.
  if (options.json) process.stdout.write(`{ "account": ${json(account.name)}, "messages": [`);
  let count = 0;
  await withProgress(async (progress) => {
    for await (const judged of judgeEach(files.read(), filter)) {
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

function judgeEach(messages: AsyncIterable<StoredMessage>, filter: Filter): AsyncIterable<Judged> {
  const ready = !filter.missing();
  const judge = async ({ path, number, raw }: StoredMessage): Promise<Judged> => {
    const excerpt = await parseMessage(raw);
    const { spam, score, cut } = filter.judge(excerpt);
    const label = spam ? 'spam' : 'ham';
    const { sender, subject } = excerpt;
    return { path, number, verdict: ready ? label : 'unsure', score, cut, sender, subject };
  };
  return pMapIterable(messages, judge, { concurrency: READ_AHEAD });
}

function lineOf({ path, number, verdict, score, subject }: Judged): string {
  const place = number === undefined ? path : `${path}#${number}`;
  const details = printable(`${place}  ${subject}`).trimEnd();
  return `${paint(COLOURS[verdict], verdict.padEnd(4))} ${score.toFixed(3).padStart(7)}  ${details}`;
}

function json(value: unknown): string {
  return inertJson(JSON.stringify(value));
}
