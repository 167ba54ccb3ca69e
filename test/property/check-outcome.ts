// Promises 2, 3 and 4, held against what a sweep leaves behind.

import { lessonText } from '../support/mailbox.ts';
import { hold } from './hold.ts';
import type { Letter } from './letters.ts';
import type { Lesson, Story } from './story.ts';
import { type Copy, KEYWORD, type ServerKind } from './world.ts';

export interface StoredLesson {
  id: string;
  label: 'ham' | 'spam';
  strong: boolean;
  grade: 'said' | 'seen' | 'inferred';
}

export function lessonOf(letter: Letter, lessons: StoredLesson[]): Lesson {
  const [lesson, second] = lessons.filter(({ id }) => id === letter.id);
  hold(3, !second, letter, 'counts twice');
  return lesson ? lessonText(lesson) : 'none';
}

/** A guess is marked as one, agrees with what the message is, and never goes against the owner. */
function checkInference(story: Story) {
  const { letter, lesson } = story;
  const isSpam = lesson === 'inferred spam';
  // What the filter learns from a mailbox that the owner has rearranged is anybody's guess.
  hold(3, story.retrained || isSpam === (letter.kind !== 'ham'), letter, `was taken for ${lesson}`);
  hold(
    3,
    !isSpam || story.everMovable || story.trashed,
    letter,
    'teaches inferred spam, but was neither moved nor deleted',
  );
}

/** After any sweep: what is not marked as a guess, somebody else must have said. */
export function checkLessonSource(story: Story, live: Copy[], { keywords }: ServerKind) {
  const { letter, lesson } = story;
  if (lesson.startsWith('inferred')) return checkInference(story);
  // With no keyword and no ledger, nothing tells our own move from the provider's.
  const untraceable = story.movedBySweep && story.forgotten && !keywords && lesson === 'weak spam';
  // A message that the owner moves while our move is pending cannot be told from one that we moved and they rescued.
  const seemsRescued = story.everMovable && story.handled;
  if (lesson.endsWith('spam')) hold(3, story.calledSpam || untraceable, letter, `taught ${lesson} by our own move`);
  if (!lesson.endsWith('ham')) return;
  const isKept = story.attended && lesson === 'weak ham';
  hold(3, story.calledGood || isKept || seemsRescued, letter, `taught ${lesson} on nobody's word`);
  hold(3, !live.some(({ key }) => key === story.copiedFrom), letter, `taught ${lesson} by a mere copy out of Junk`);
}

/**
 * The lessons that the rules allow for a message that arrived at most once between two calm sweeps. What the owner
 * says always teaches. What is only seen need not, if the message looks like the opposite.
 */
function lessonsDue({ noted, arrivals: [to], lessonThen, handled, attended, asked, letter, retrained }: Story) {
  const isOpen = lessonThen === 'none' || lessonThen.startsWith('inferred');
  const guesses = isOpen ? ['none', 'inferred ham', 'inferred spam'] : [];
  if (!to) return [lessonThen, ...guesses, ...(isOpen && attended ? ['weak ham'] : [])];
  if (to === 'Junk' && !handled && asked.size === 0) {
    if (retrained) return ['weak spam', 'none'];
    return letter.kind === 'ham' ? ['none'] : ['weak spam'];
  }
  if (to === 'Junk' && noted) return ['strong spam'];
  if (noted === 'Junk' && to === 'INBOX') return ['strong ham'];
  if (noted === 'Junk' && to === 'Archive') return lessonThen === 'strong ham' ? [lessonThen] : ['weak ham'];
}

function checkLatestLabel(story: Story, copy: Copy) {
  const { letter, lesson, arrivals } = story;
  // Our own move changes no lesson, and the owner's drag of a message that we were about to move looks like ours.
  const contrary = { INBOX: 'spam', Junk: story.everMovable ? undefined : 'ham' }[copy.place];
  hold(3, !contrary || !lesson.endsWith(contrary), letter, `is in ${copy.place} and still teaches ${lesson}`);
  const isVague = story.blurred || story.forgotten || arrivals.length > 1 || story.asked.size > arrivals.length;
  if (isVague || (story.movable && (story.handled || story.asked.size > 0))) return;
  const due = lessonsDue(story);
  hold(3, !due || due.includes(lesson), letter, `teaches ${lesson}, not ${due?.join(' or ')}`);
}

/** After a calm sweep. `live` are the message's copies without `\Deleted`. */
export function checkFinished(story: Story, live: Copy[], { keywords }: ServerKind, canJudge: boolean) {
  const { letter } = story;
  if (!(story.handled || story.forgotten || story.obscured)) {
    const places = live.map(({ place }) => place).join(' and ');
    hold(4, live.length === 1, letter, `is in ${places}`);
    const isDue = story.movable && story.clear && canJudge && letter.kind !== 'ham';
    hold(4, !isDue || places === 'Junk', letter, `is still in ${places}`);
  }
  const [copy] = live;
  if (live.length !== 1 || story.doubled) return;
  checkLatestLabel(story, copy);
  if (keywords && story.rescued && copy.place === 'INBOX') {
    hold(2, copy.flags.includes(KEYWORD), letter, 'was rescued but has no keyword to outlast the state folder');
  }
}
