import { existsSync } from 'node:fs';
import { advice, Failure } from '../../base/failure.ts';
import { timeText } from '../../base/time.ts';
import { oneAccount } from '../../config/load.ts';
import { readMessages, STANDARD_INPUT } from '../../corpus/sources.ts';
import { type Explanation, explain } from '../../review/explain.ts';
import { findMessage, looksLikeId } from '../../review/find.ts';
import { actionText, outlookText, reasonText, scoreText } from '../../review/words.ts';
import { type Event, shortId } from '../../store/history.ts';
import { accountsFor, openConfig } from '../accounts.ts';
import type { Action, GlobalOptions } from '../command.ts';
import { eventJson } from '../terminal/events.ts';
import { paint, print, printJson } from '../terminal/output.ts';
import { type Cell, printTable } from '../terminal/table.ts';

type Options = { account?: string; json?: boolean };

async function readOne(path: string): Promise<Buffer> {
  let only: Buffer | undefined;
  const messages = readMessages([path], (failure) => {
    throw failure;
  });
  for await (const { raw } of messages) {
    if (only)
      throw new Failure('usage', {
        code: 'several-messages',
        cause: `${path} holds several messages`,
        remedy: advice`Give one, or use ${{ command: 'mailsweep classify' }}`,
      });
    only = raw;
  }
  if (!only) throw new Failure('usage', { code: 'no-message', cause: `${path} holds no message` });
  return only;
}

async function explainGiven(given: string, options: Options & GlobalOptions): Promise<Explanation> {
  if (given === STANDARD_INPUT || existsSync(given) || !looksLikeId(given)) {
    return explain(oneAccount(await openConfig(options), options.account), await readOne(given));
  }
  const { account, id } = await findMessage(await accountsFor(options), given);
  return explain(account, id);
}

function eventText(event: Event): string {
  const { score, cut } = event;
  const scores = score === undefined ? '' : ` (score ${scoreText(score)}, cut ${scoreText(cut)})`;
  return `${timeText(event.at)}  ${actionText(event)}, because ${reasonText(event)}${scores}`;
}

function weightCell(weight: number, digits: number): Cell {
  return { text: weight.toFixed(digits), right: true, style: weight > 0 ? 'red' : 'green' };
}

function printExplanation(explanation: Explanation): void {
  const { id, events, place, excerpt, reasons, evidence } = explanation;
  const { sender, subject } = excerpt ?? events.at(-1) ?? {};
  const story = events.length > 0 ? events.map(eventText) : ['no sweep has judged it'];
  const facts = [
    ['Message', shortId(id)],
    ['From', excerpt?.name ? `${excerpt.name} <${sender}>` : sender || '(no sender)'],
    ['Subject', subject || '(no subject)'],
    ...(place ? [['Last seen', `in ${place.folder}${place.pinned ? '; it will never be moved by a sweep' : ''}`]] : []),
    ...story.map((line, index) => [index === 0 ? 'History' : '', line]),
    ['Now', outlookText(explanation)],
  ];
  printTable(facts.map(([label = '', text = '']) => [{ text: label, style: 'bold' }, text]));
  if (reasons.length > 0) print(`\n${paint('bold', 'Reasons')}`);
  printTable(
    reasons.map(({ weight, sentence }) => [weightCell(weight, 2), { text: sentence, most: 200 }]),
    '  ',
  );
  for (const [heading, sign] of [
    ['For spam', 1],
    ['Against spam', -1],
  ] as const) {
    const rows = evidence
      .filter(({ weight }) => Math.sign(weight) === sign)
      .map(({ weight, where, feature }): Cell[] => [
        weightCell(weight, 3),
        { text: where, style: 'dim' },
        { text: feature, most: 70 },
      ]);
    if (rows.length > 0) print(`\n${paint('bold', heading)}`);
    printTable(rows, '  ');
  }
}

export const action: Action<Options> = async ([given = ''], options) => {
  const explanation = await explainGiven(given, options);
  const { id, events, excerpt, ...rest } = explanation;
  const { sender, subject } = excerpt ?? events.at(-1) ?? {};
  if (options.json) printJson({ id: shortId(id), sender, subject, events: events.map(eventJson), ...rest });
  else printExplanation(explanation);
  return true;
};
