import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type CorpusMessage, fillPast, spamAssassinCorpus } from '../test/support/corpus.ts';
import { startEmbedded } from '../test/support/embedded.ts';
import { openMailbox } from '../test/support/mailbox.ts';
import { digestOf } from '../test/support/owner.ts';

export const CLI = fileURLToPath(new URL('../dist/mailsweep.js', import.meta.url));

/** Positions in the corpus, which is in order of arrival. */
const PAST = [2000, 4000];
const NEW_MAIL = [4000, 4300];

/** A mailbox on an embedded IMAP server, with a past and unread new mail, and a config that names it. */
export async function setStage() {
  const server = await startEmbedded();
  const box = await openMailbox(server, { past: false, settings: { name: 'demo' } });
  const corpus = spamAssassinCorpus();
  const [past, newMail] = [corpus.slice(...PAST), corpus.slice(...NEW_MAIL)];
  await fillPast(box.user, past);
  await box.user.fill('INBOX', newMail);
  const config = box.config();

  return {
    server,
    corpus,
    box,
    config,
    past,
    newMail,
    /** Runs the real command line, and gives what it printed. */
    async mailsweep(...args: string[]) {
      return (await promisify(execFile)(process.execPath, [CLI, ...args, '--config', config])).stdout;
    },
    /** Asks the server, not mailsweep, which of these messages are in Junk. */
    async inJunk<Mail extends Pick<CorpusMessage, 'raw'>>(messages: Mail[]) {
      const digests = new Set((await box.owner.list(box.junk)).map(({ digest }) => digest));
      return messages.filter((message) => digests.has(digestOf(message)));
    },
    async close() {
      await box.close();
      await server.stop();
    },
  };
}

export type Stage = Awaited<ReturnType<typeof setStage>>;
