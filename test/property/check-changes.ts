// Promises 1, 2 and 7, held against each change that the product makes on the server.

import { hold } from './hold.ts';
import type { Story } from './story.ts';
import { type Copy, DELETED, isLive, KEYWORD, type ServerKind, twin } from './world.ts';

/** One sweep or correction. */
export interface Run {
  server: ServerKind;
  backlog?: boolean;
  atStart: Copy[];
  /** Copies that were unread and unmarked at some time during it. No server can move mail only if it still is. */
  untouched: Set<string>;
  /** Messages of which the owner deleted a copy during it. No server can delete one only if the other is still there. */
  discarded: Set<Story>;
}

/** One message's copies on each side of a change. */
interface Change extends Run {
  before: Copy[];
  after: Copy[];
}

const ownersFlags = ({ flags }: Copy) => String(flags.filter((flag) => flag !== KEYWORD).sort());
const areAlike = (a: Copy, b: Copy) => a.date === b.date && ownersFlags(a) === ownersFlags(b);
const steadyIn = ({ atStart, before }: Change) => before.filter((copy) => isLive(copy) && twin(atStart, copy));

/** A copy that left Junk before any sweep saw it there cannot be told from one that was never made. */
function isRetry(story: Story, source: Copy, change: Change) {
  const shows = (copy: Copy) => copy.place === 'Junk' || (copy.place === 'INBOX' && copy.uid > source.uid);
  return story.begun === source.key && !steadyIn(change).some(shows);
}

function checkMove(story: Story, made: Copy, change: Change, wasJunked: boolean) {
  const { letter } = story;
  const { server, atStart, before, after, untouched } = change;
  const alike = before.filter((copy) => copy.place === 'INBOX' && areAlike(copy, made));
  const source =
    alike.find((copy) => !twin(after, copy)) ?? alike.find(({ key }) => key === story.begun) ?? alike.at(-1);
  hold(1, made.place === 'Junk' && source, letter, `appeared in ${made.place}, and is no true copy from the inbox`);

  const wasMarked = twin(atStart, source)?.flags.includes(KEYWORD);
  hold(2, !(wasJunked || wasMarked) || isRetry(story, source, change), letter, 'was moved to Junk again');
  hold(2, !server.keywords || made.flags.includes(KEYWORD), letter, 'was moved without the keyword');
  hold(7, story.movable && untouched.has(source.key), letter, 'was moved although it was not eligible spam');
  Object.assign(story, { junked: true, movedBySweep: true, begun: source.key });
}

/** A move that the owner asked for counts as their own drag. */
function checkErrand(story: Story, made: Copy, change: Change) {
  const isTrue = change.before.some((copy) => areAlike(copy, made));
  hold(1, isTrue, story.letter, `appeared in ${made.place}, and is no true copy`);
  story.arrivals.push(made.place);
  story.rescued ||= story.junked && made.place === 'INBOX';
  story.movedBySweep ||= story.movable;
}

function checkRemoval(story: Story, gone: Copy, { after, discarded, untouched }: Change) {
  const { letter } = story;
  hold(1, after.some(isLive) || !isLive(gone) || discarded.has(story), letter, 'was lost');
  if (story.asked.size > 0) return;
  hold(1, story.originals.has(gone.key), letter, `was deleted from ${gone.place}, and is not the original of a copy`);
  hold(7, untouched.has(gone.key) || !isLive(gone), letter, 'left the inbox after the owner had attended to it');
}

function checkFlags(story: Story, old: Copy, now: Copy, change: Change) {
  const { letter } = story;
  const added = now.flags.filter((flag) => !old.flags.includes(flag));
  const intact = old.date === now.date && old.flags.every((flag) => now.flags.includes(flag));
  hold(1, intact && added.every((flag) => flag === KEYWORD || flag === DELETED), letter, 'was altered');
  if (added.includes(DELETED)) checkRemoval(story, old, change);
  if (!added.includes(KEYWORD)) return;
  hold(1, story.everMovable || story.calledSpam, letter, 'got the keyword, but was neither to be moved nor rescued');
  if (!story.junked) story.begun = now.key;
}

export function checkChange(story: Story, change: Change) {
  const { before, after } = change;
  // Identical copies go together, in one command.
  const wasJunked = story.junked;
  for (const made of after.filter((copy) => !twin(before, copy))) {
    (story.asked.has(made.place) ? checkErrand : checkMove)(story, made, change, wasJunked);
  }
  story.noteOriginals(before, after);
  for (const old of before) {
    const now = twin(after, old);
    if (now) checkFlags(story, old, now, change);
    else checkRemoval(story, old, change);
  }
}
