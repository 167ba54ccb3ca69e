import { counted } from '../../base/counted.ts';
import { Failure } from '../../base/failure.ts';
import { printable } from '../../base/printable.ts';
import { oneAccount } from '../../config/load.ts';
import type { Label } from '../../filter/classifier.ts';
import { MAX_LESSONS } from '../../learning/retention.ts';
import { type TrainReport, train, trainFolder } from '../../learning/train.ts';
import { openConfig } from '../accounts.ts';
import type { Action } from '../command.ts';
import { MessageFiles } from '../message-files.ts';
import { print, printJson } from '../terminal/output.ts';
import { withProgress } from '../terminal/progress.ts';

interface Options {
  spam?: boolean;
  ham?: boolean;
  folder?: string;
  account?: string;
  json?: boolean;
}

export const action: Action<Options> = async (paths, options) => {
  const { folder } = options;
  if (options.spam === options.ham)
    throw new Failure('usage', { code: 'no-label', cause: 'say what the mail is: either --spam or --ham' });
  if (folder !== undefined && paths.length > 0)
    throw new Failure('usage', { code: 'two-sources', cause: 'give either files or --folder, not both' });
  const label = options.spam ? 'spam' : 'ham';
  const source = folder ?? new MessageFiles(paths);
  const account = oneAccount(await openConfig(options, true), options.account);

  const report = await withProgress((progress) =>
    typeof source === 'string'
      ? trainFolder(account, label, source, progress)
      : train(account, label, rawMessages(source), progress),
  );
  const files = typeof source === 'string' ? undefined : source;
  if (options.json) printJson({ account: account.name, label, ...report, failures: files?.failures ?? [] });
  else for (const line of linesOf(report, label)) print(printable(`${account.name}: ${line}`));
  return files?.report() ?? true;
};

async function* rawMessages(files: MessageFiles): AsyncGenerator<Buffer> {
  // An empty file is an empty mbox, not a lesson.
  for await (const { raw } of files.read()) if (raw.length > 0) yield raw;
}

function linesOf({ read, learned, known, surplus, missing }: TrainReport, label: Label): string[] {
  if (read === 0) return ['found no messages to learn from'];
  const lines = [`learnt ${learned} of ${counted(read, 'message')} as ${label}`];
  if (known > 0) lines.push(`${known} repeated or already known`);
  if (surplus > 0) lines.push(`${surplus} left out: an account keeps ${MAX_LESSONS} lessons of each label`);
  return [lines.join('; '), ...(missing ? [`cannot judge yet: it needs ${missing}`] : [])];
}
