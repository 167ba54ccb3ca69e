import { pMapIterable } from 'p-map';
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import type { StoredMessage } from '../corpus/sources.ts';
import type { Label } from '../filter/classifier.ts';
import { loadFilter } from '../learning/trained-filter.ts';
import { READ_AHEAD } from '../mail/limits.ts';
import { parseMessage } from '../mail/parse.ts';
import { Senders } from '../senders/senders.ts';
import { openStateDir } from '../store/state-dir.ts';

export interface Classified extends Omit<StoredMessage, 'raw'> {
  /** `unsure` until the account has enough lessons to move mail. */
  verdict: Label | 'unsure';
  score: number;
  cut: number;
  sender: string;
  subject: string;
}

export interface AccountClassifier {
  /** What the account must still learn before it can judge. */
  missing?: string;
  /** In the order given. */
  classifyEach(messages: AsyncIterable<StoredMessage>): AsyncIterable<Classified>;
}

/** Judges mail as the account's filter would. Nothing is changed. */
export async function openClassifier(account: Account, progress?: Progress): Promise<AccountClassifier> {
  const filter = await loadFilter(account, progress);
  const senders = await Senders.open(openStateDir(account.stateDir), account);
  const missing = filter.missing();
  const classify = async ({ path, number, raw }: StoredMessage): Promise<Classified> => {
    const excerpt = await parseMessage(raw);
    const { spam, score, cut } = filter.judge(excerpt, senders);
    const label = spam ? 'spam' : 'ham';
    const { sender, subject } = excerpt;
    return { path, number, verdict: missing ? 'unsure' : label, score, cut, sender, subject };
  };
  return { missing, classifyEach: (messages) => pMapIterable(messages, classify, { concurrency: READ_AHEAD }) };
}
