import type { Label } from '../../filter/classifier.ts';
import { CAUSES, isPast, isRescue } from '../../learning/causes.ts';
import type { Lesson } from '../../learning/lessons.ts';
import { interleave } from '../../learning/past-mail.ts';
import { MAX_LESSONS } from '../../learning/retention.ts';
import type { Entry } from '../../ledger/format.ts';
import type { Settlement } from '../../ledger/transitions.ts';
import type { Cause } from '../../store/lessons.ts';
import type { Context } from '../context.ts';
import { attentionOf, isDraft } from '../observe/flags.ts';
import type { Message } from '../observe/messages.ts';
import { noteMiss } from '../observe/presence.ts';
import { noteGoodMail, noteRescue, noteSpam } from './brake.ts';

/** This many answered messages are learnt last, after the filter has been tried on them. */
const MAX_TRIALS = 20;

/** A lesson with the message that it comes from. */
interface OwedLesson extends Lesson {
  message: Message;
  cause: Cause;
}

function causeOf({ lesson }: Entry): Cause | undefined {
  return lesson === 'drop' ? undefined : lesson;
}

/** Gmail's All Mail holds what the owner wrote too, which says nothing of what they like to get. */
function isOwnWriting(context: Context, { entry, flags, excerpt }: Message): boolean {
  return (
    isDraft(flags) ||
    (context.ledger.cursorOf(entry.folder)?.role === 'ordinary' && context.senders.isOwn(excerpt.sender))
  );
}

/** A message that has gone can still correct the label of the lesson that it taught before. */
async function* readOrRecall(context: Context, entries: Entry[]): AsyncGenerator<Message> {
  const { messages, training } = context;
  for await (const message of messages.read(entries)) {
    if ('missed' in message) noteMiss(context, message);
    else yield message;
  }
  for (const entry of entries) {
    const lesson = entry.uid ? undefined : training.lessons.get(entry.id);
    if (lesson) yield { entry, excerpt: training.lessons.unpack(lesson).excerpt, flags: new Set() } as Message;
  }
}

/** The owed lessons of one label, oldest first. */
async function fetchOwed(context: Context, label: Label, settled: Entry[]): Promise<OwedLesson[]> {
  const all = context.ledger.where((entry) => {
    const cause = causeOf(entry);
    return cause && CAUSES[cause].label === label;
  });
  all.sort((a, b) => a.received - b.received || a.uid - b.uid);
  // More than an account can keep are not worth fetching, unless they correct a lesson.
  const isWanted = ({ id }: Entry, index: number): boolean =>
    index >= all.length - MAX_LESSONS || context.training.has(id);
  const wanted = all.filter(isWanted);
  for (const [index, entry] of all.entries()) if (!isWanted(entry, index)) settled.push(entry);

  const owed = new Map<Entry, OwedLesson>();
  for await (const message of readOrRecall(context, wanted)) {
    const { entry, excerpt, flags } = message;
    const cause = entry.lesson === 'read' ? (attentionOf(flags) ?? 'read') : causeOf(entry);
    settled.push(entry);
    context.progress(`fetching ${label} to learn from`, owed.size + 1, wanted.length);
    if (!cause || cause === 'deleted' || (label === 'ham' && !isRescue(cause) && isOwnWriting(context, message)))
      continue;
    owed.set(entry, { id: entry.id, excerpt, label, strong: CAUSES[cause].strong === true, message, cause });
  }
  return wanted.flatMap((entry) => owed.get(entry) ?? []);
}

function noteOwnersWord(context: Context, { id, label, cause, message, excerpt }: OwedLesson): void {
  const { senders } = context;
  const { received } = message.entry;
  if (isRescue(cause)) {
    noteRescue(context, id);
    senders.noteRescued(id, excerpt, received, { trust: cause === 'rescued' });
  } else if (label === 'ham') senders.noteKept(id, excerpt, received);
  else if (CAUSES[cause].grade === 'said') {
    noteSpam(context, id);
    senders.noteJunked(id, excerpt);
  }
}

async function teach(context: Context, lessons: OwedLesson[], asTrials: boolean): Promise<void> {
  const { training, journal } = context;
  if (lessons.length === 0) return;
  // The score that mail had before it was learnt shows how wrong the filter was.
  const scorable = lessons.filter(({ cause }) => asTrials || !isPast(cause));
  const filter = scorable.length > 0 ? await training.filter() : undefined;
  const ready = filter && !filter.missing() ? filter : undefined;
  const verdicts = new Map(scorable.map(({ id, excerpt }) => [id, ready?.judge(excerpt)]));
  const changed = new Set((await training.teach(lessons)).map(({ id }) => id));
  for (const { id, cause, excerpt, message } of lessons) {
    const verdict = verdicts.get(id);
    if (verdict && asTrials) noteGoodMail(context, id, verdict.spam);
    if (!changed.has(id)) continue;
    const { sender, subject } = excerpt;
    const { folder } = message.entry;
    journal.record({ id, action: 'learnt', cause, sender, subject, folder, score: verdict?.score, cut: verdict?.cut });
  }
}

/** Learns what the ledger's entries are owed. Gives those entries, which stay owed until the lessons are on disk. */
export async function learn(context: Context): Promise<Settlement[]> {
  const settled = context.ledger.where((entry) => entry.lesson === 'drop');
  for (const { id } of settled) if (context.training.drop(id)) context.senders.withdraw(id);
  const spam = await fetchOwed(context, 'spam', settled);
  const ham = await fetchOwed(context, 'ham', settled);
  for (const owed of [...ham, ...spam]) noteOwnersWord(context, owed);

  const answered = ham.filter(({ message, cause }) => !isRescue(cause) && attentionOf(message.flags) === 'answered');
  const trials = answered.slice(-MAX_TRIALS);
  const others = ham.filter((owed) => !trials.includes(owed));
  await teach(context, interleave(others, spam), false);
  await teach(context, trials, true);
  return settled.map((entry) => ({ entry }));
}
