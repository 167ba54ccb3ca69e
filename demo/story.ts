import { isAscii } from 'node:buffer';
import type { CorpusMessage } from '../test/support/corpus.ts';
import type { Stage } from './stage.ts';

const LINES_SHOWN = 6;

const only = (label: CorpusMessage['label'], messages: CorpusMessage[]) => messages.filter((m) => m.label === label);
const count = (messages: unknown[]) => messages.length.toLocaleString('en');

async function sweep(stage: Stage) {
  console.log('\n  $ mailsweep sweep');
  const lines = (await stage.mailsweep('sweep')).trimEnd().split('\n');
  for (const line of lines.slice(0, LINES_SHOWN)) console.log(`  ${line}`);
  if (lines.length > LINES_SHOWN) console.log(`    … and ${lines.length - LINES_SHOWN} more lines`);
  console.log();
}

/** Gives the new mail that went to Junk. */
async function firstSweep(stage: Stage) {
  const { past, newMail } = stage;
  console.log('1. A mailbox on an embedded IMAP server holds real mail from the SpamAssassin corpus (2002):');
  console.log(
    `   ${count(only('ham', past))} read messages in the inbox, ${count(only('spam', past))} in Junk,`,
    `and the next ${count(newMail)} to arrive, unread.`,
  );
  await sweep(stage);
  const moved = await stage.inJunk(newMail);
  const share = (label: CorpusMessage['label']) => `${count(only(label, moved))} of ${count(only(label, newMail))}`;
  console.log(`   By the corpus's labels: ${share('spam')} spam caught, ${share('ham')} good messages moved.\n`);
  return moved;
}

/** Gives the message that went each way. */
async function drags(stage: Stage, moved: CorpusMessage[]) {
  const left = stage.newMail.filter((message) => !moved.includes(message));
  // Mail in an undeclared character set would show as gibberish.
  const [unwanted = left[0]] = only('spam', left).filter(({ raw }) => isAscii(raw));
  const [wanted = moved[0]] = only('ham', moved);
  if (!unwanted || !wanted) throw new Error('The first sweep moved everything or nothing');
  const junked = unwanted.label === 'spam' ? 'a missed spam' : 'an unwanted message';
  const rescued = wanted.label === 'ham' ? 'a good message' : 'an offer that they want after all';
  console.log(`2. In a mail client, the owner drags ${junked} to Junk, and rescues ${rescued}.`);
  await stage.box.owner.drag(unwanted, stage.box.junk, { from: 'INBOX' });
  await stage.box.owner.drag(wanted, 'INBOX', { from: stage.box.junk });
  await sweep(stage);
  return { unwanted, wanted };
}

async function sweepAfter(stage: Stage, unwanted: CorpusMessage, wanted: CorpusMessage) {
  console.log('3. The message that was dragged to Junk is sent again, under a new Message-ID.');
  const repeat = stage.box.post.again(unwanted);
  await stage.box.owner.deliver(repeat);
  await sweep(stage);
  const junked = await stage.inJunk([repeat, wanted]);
  const placeOf = (message: typeof repeat) => (junked.includes(message) ? 'in Junk' : 'in the inbox');
  console.log(`   The repeat is ${placeOf(repeat)}. The rescued message is ${placeOf(wanted)}.`);
}

export async function tellStory(stage: Stage) {
  const { unwanted, wanted } = await drags(stage, await firstSweep(stage));
  await sweepAfter(stage, unwanted, wanted);
}
