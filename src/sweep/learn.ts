import type { Label } from '../filter/classifier.ts';
import { CAUSES, isPast, isRescue } from '../learning/causes.ts';
import type { Teaching } from '../learning/lessons.ts';
import { interleave } from '../learning/past-mail.ts';
import { MAX_LESSONS } from '../learning/retention.ts';
import type { Entry } from '../ledger/format.ts';
import type { Cause } from '../store/lessons.ts';
import { noteGoodMail, noteRescue, noteSpam } from './brake.ts';
import { attentionOf, isDraft } from './flags.ts';
import type { Read } from './messages.ts';
import { type Pass, record } from './pass.ts';
import { isCredible, isOwnAddress } from './trust.ts';

/** This many answered messages are learnt last, after the filter has been tried on them. */
const MAX_TRIALS = 20;

interface Owed extends Teaching {
  message: Read;
  cause: Cause;
}

function causeOf({ lesson }: Entry): Cause | undefined {
  return lesson === 'drop' ? undefined : lesson;
}

/** Gmail's All Mail holds what the owner wrote too, which says nothing of what they like to get. */
function isOwnWriting(pass: Pass, { entry, flags, excerpt }: Read): boolean {
  return (
    isDraft(flags) || (pass.ledger.cursorOf(entry.folder)?.role === 'ordinary' && isOwnAddress(pass, excerpt.sender))
  );
}

/** A message that has gone can still correct the label of the lesson that it taught before. */
async function* readOrRecall({ messages, training }: Pass, entries: Entry[]): AsyncGenerator<Read> {
  yield* messages.read(entries);
  for (const entry of entries) {
    const lesson = entry.uid ? undefined : training.lessons.get(entry.id);
    if (lesson) yield { entry, excerpt: training.lessons.unpack(lesson).excerpt, flags: new Set(), forged: false };
  }
}

/** The owed lessons of one label, oldest first. */
async function fetchOwed(pass: Pass, label: Label, settled: Entry[]): Promise<Owed[]> {
  const all = pass.ledger.where((entry) => {
    const cause = causeOf(entry);
    return cause && CAUSES[cause].label === label;
  });
  all.sort((a, b) => a.received - b.received || a.uid - b.uid);
  // More than an account can keep are not worth fetching, unless they correct a lesson.
  const isWanted = ({ id }: Entry, index: number): boolean =>
    index >= all.length - MAX_LESSONS || pass.training.has(id);
  const wanted = all.filter(isWanted);
  for (const [index, entry] of all.entries()) if (!isWanted(entry, index)) settled.push(entry);

  const owed = new Map<Entry, Owed>();
  for await (const message of readOrRecall(pass, wanted)) {
    const { entry, excerpt, flags } = message;
    const cause = entry.lesson === 'read' ? (attentionOf(flags) ?? 'read') : causeOf(entry);
    settled.push(entry);
    pass.progress(`fetching ${label} to learn from`, owed.size + 1, wanted.length);
    if (!cause || (label === 'ham' && !isRescue(cause) && isOwnWriting(pass, message))) continue;
    owed.set(entry, { id: entry.id, excerpt, label, strong: CAUSES[cause].strong, message, cause });
  }
  return wanted.flatMap((entry) => owed.get(entry) ?? []);
}

function noteOwnersWord(pass: Pass, { id, cause, message, excerpt }: Owed): void {
  if (isRescue(cause)) noteRescue(pass, id);
  if (cause === 'rescued' && isCredible(pass, message)) pass.ledger.trusted.add(excerpt.sender);
  if (cause === 'dragged') {
    noteSpam(pass, id);
    if (!message.forged) pass.ledger.trusted.delete(excerpt.sender);
  }
}

async function teach(pass: Pass, lessons: Owed[], asTrials: boolean): Promise<void> {
  const { training, report } = pass;
  if (lessons.length === 0) return;
  // The score that mail had before it was learnt shows how wrong the filter was.
  const scorable = lessons.filter(({ cause }) => asTrials || !isPast(cause));
  const filter = scorable.length > 0 ? await training.filter() : undefined;
  const ready = filter && !filter.missing() ? filter : undefined;
  const verdicts = new Map(scorable.map(({ id, excerpt }) => [id, ready?.judge(excerpt)]));
  const changed = new Set((await training.teach(lessons)).map(({ id }) => id));
  for (const { id, label, cause, excerpt, message } of lessons) {
    const verdict = verdicts.get(id);
    if (verdict && asTrials) noteGoodMail(pass, id, verdict.spam);
    if (!changed.has(id)) continue;
    report.learned[label]++;
    const { sender, subject } = excerpt;
    const { folder } = message.entry;
    record(pass, { id, action: 'learnt', cause, sender, subject, folder, score: verdict?.score, cut: verdict?.cut });
  }
}

/** Learns what the ledger's entries are owed. Gives those entries, which stay owed until the lessons are on disk. */
export async function learn(pass: Pass): Promise<Entry[]> {
  const settled = pass.ledger.where((entry) => entry.lesson === 'drop');
  for (const { id } of settled) pass.training.drop(id);
  const spam = await fetchOwed(pass, 'spam', settled);
  const ham = await fetchOwed(pass, 'ham', settled);
  for (const owed of [...ham, ...spam]) noteOwnersWord(pass, owed);

  const answered = ham.filter(({ message, cause }) => !isRescue(cause) && attentionOf(message.flags) === 'answered');
  const trials = answered.slice(-MAX_TRIALS);
  const others = ham.filter((owed) => !trials.includes(owed));
  await teach(pass, interleave(others, spam), false);
  await teach(pass, trials, true);
  return settled;
}
