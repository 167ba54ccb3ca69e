// Usage: npm run bench:accuracy -- [--no-peers] INDEX…
import { parseArgs } from 'node:util';
import { CLASSIFIER_NAMES } from '../../src/config/account.ts';
import { measure, type Outcome } from '../../src/evaluate/measures.ts';
import { replay } from '../../src/evaluate/replay.ts';
import { openFilter } from '../../src/learning/filter.ts';
import { findProgram } from '../../test/support/daemon.ts';
import { type Corpus, loadCorpus, type Message } from './corpus.ts';
import { HISTORY_LENGTH, MAILBOXES } from './mailboxes.ts';
import { PEERS, replayPeer } from './peers.ts';

function refuse(reason: string): never {
  console.error(reason);
  process.exit(2);
}

const options = { 'no-peers': { type: 'boolean' } } as const;
const { values, positionals: indexes } = parseArgs({ options, allowPositionals: true });
const peers = values['no-peers'] ? [] : Object.entries(PEERS);
if (indexes.length === 0) refuse('Usage: npm run bench:accuracy -- [--no-peers] INDEX…');
if (!peers.every(([, { program }]) => findProgram(program))) {
  refuse('The peers are missing. On Debian: apt-get install bogofilter crm114. Or pass --no-peers.');
}

const corpora: Corpus[] = [];
for (const index of indexes) corpora.push(await loadCorpus(index).catch((error: Error) => refuse(error.message)));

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

function areaOf(outcomes: Outcome[] = []): string {
  const { oneMinusRoca } = measure(outcomes);
  return oneMinusRoca ? (100 * oneMinusRoca.value).toFixed(3) : '';
}

printHead('1-ROCA%, full feedback');
for (const name of CLASSIFIER_NAMES) {
  await printMeasured(`\`${name}\``, async (messages) => {
    const [outcomes] = await replay(messages, [await openFilter(name, 'normal')], { feedback: 'full', history: 0 });
    return areaOf(outcomes);
  });
}
for (const [name, peer] of peers) await printMeasured(name, async (messages) => areaOf(replayPeer(peer, messages)));

printHead('Ham moved, spam missed, after a past of');
for (const [past, cellOf] of Object.entries(MAILBOXES)) {
  await printMeasured(past, async (messages) => (messages.length > HISTORY_LENGTH ? cellOf(messages) : 'too short'));
}
