import { parseArgs } from 'node:util';
import { CLASSIFIER_NAMES, type ClassifierName } from '../../src/config/account.ts';
import { measure, type Outcome } from '../../src/evaluate/measures.ts';
import { replay } from '../../src/evaluate/replay.ts';
import { openFilter } from '../../src/learning/filter.ts';
import { findProgram } from '../../test/support/daemon.ts';
import { type Corpus, loadCorpus, type Message } from './corpus.ts';
import { printHabits } from './habits.ts';
import { judgeAfter, MAILBOXES, mistakes, withSendersLeftOut } from './mailboxes.ts';
import { PEERS, replayPeer } from './peers.ts';
import { playSharing } from './sharing.ts';

const USAGE = 'Usage: npm run bench:accuracy -- [--no-peers] [--table ranking|mistakes|habits|sharing|mailbox]… INDEX…';

function refuse(reason: string): never {
  console.error(reason);
  process.exit(2);
}

const options = { 'no-peers': { type: 'boolean' }, table: { type: 'string', multiple: true } } as const;
const { values, positionals: indexes } = parseArgs({ options, allowPositionals: true });
const TABLES: Record<string, () => Promise<void>> = { ranking, mistakes: fullFeedback, habits, sharing, mailbox };
const tables = (values.table ?? Object.keys(TABLES)).map((name) => TABLES[name] ?? refuse(USAGE));
const peers = values['no-peers'] || !tables.includes(ranking) ? [] : Object.entries(PEERS);
if (indexes.length === 0) refuse(USAGE);
if (!peers.every(([, { program }]) => findProgram(program))) {
  refuse('The peers are missing. On Debian: apt-get install bogofilter crm114. Or pass --no-peers.');
}

const loaded: Corpus[] = [];
for (const index of indexes) loaded.push(await loadCorpus(index).catch((error: Error) => refuse(error.message)));
/** A corpus with no spam is only judged, after each of the others. */
const corpora = loaded.filter(({ messages }) => messages.some(({ label }) => label === 'spam'));

const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

function printHead(title: string): void {
  console.log();
  printRow([title, ...corpora.map(({ name }) => name)]);
  printRow(Array(corpora.length + 1).fill('---'));
}

async function printMeasured(name: string, cellOf: (messages: Message[]) => Promise<string>): Promise<void> {
  const cells = [name];
  for (const { messages } of corpora) cells.push(await cellOf(messages));
  printRow(cells);
}

function areaOf(outcomes: Outcome[]): string {
  const { oneMinusRoca } = measure(outcomes);
  return oneMinusRoca ? (100 * oneMinusRoca.value).toFixed(3) : '';
}

async function inOrder(name: ClassifierName, messages: Message[]): Promise<Outcome[]> {
  return (await replay(messages, [await openFilter(name, 'normal')], { feedback: 'full', history: 0 })).flat();
}

async function ranking(): Promise<void> {
  printHead('1-ROCA%');
  for (const name of CLASSIFIER_NAMES) {
    await printMeasured(`\`${name}\``, async (messages) => areaOf(await inOrder(name, messages)));
  }
  for (const [name, peer] of peers) await printMeasured(name, async (messages) => areaOf(replayPeer(peer, messages)));
}

async function fullFeedback(): Promise<void> {
  printHead('Good moved, spam missed');
  await printMeasured('In order', async (messages) => mistakes(await inOrder('fusion', messages)));
  await printMeasured('Senders left out', async (messages) => mistakes(await withSendersLeftOut(messages)));
  for (const { name, messages: good } of loaded.filter((corpus) => !corpora.includes(corpus))) {
    await printMeasured(`Moved of ${name}, afterwards`, async (messages) =>
      String(measure(good.map(await judgeAfter(messages))).hamLost),
    );
  }
}

/** A sweep tells messages apart by their headers, so a corpus without them cannot be played. */
const playable = corpora.filter(
  ({ messages }) => messages.filter(({ excerpt }) => excerpt.hops).length > messages.length / 2,
);

async function habits(): Promise<void> {
  await printHabits(playable.map(({ index }) => index));
}

async function sharing(): Promise<void> {
  console.log();
  printRow(['A new account', 'Good moved alone', 'Caught alone', 'Good moved, sharing', 'Caught, sharing']);
  printRow(Array(5).fill('---'));
  for (const { name, index } of playable) {
    const { alone, sharing } = await playSharing(index);
    printRow([name, ...alone.slice(0, 2), ...sharing.slice(0, 2)]);
  }
}

async function mailbox(): Promise<void> {
  printHead('Good moved, spam missed');
  for (const [past, cellOf] of Object.entries(MAILBOXES)) await printMeasured(past, cellOf);
}

for (const print of tables) await print();
