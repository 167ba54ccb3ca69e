import type { Letter } from './letters.ts';
import { type Copy, fingerprint, hasAttention, isLive, type Place, twin } from './world.ts';

export type Lesson = 'none' | `${'inferred' | 'weak' | 'strong'} ${'ham' | 'spam'}`;

/**
 * What has happened to one message, as an onlooker knows it. A sweep is whole if it met no failure, and calm if nothing
 * else happened during it either.
 */
export class Story {
  lesson: Lesson = 'none';
  /** The owner or the provider has put it in Junk. */
  calledSpam = false;
  /** The owner has put it elsewhere after it was in Junk. */
  calledGood = false;
  /** The owner has read, flagged or answered it. */
  attended = false;
  /** The owner has done anything to it with a mail client. */
  handled = false;
  /** It has had two visible copies at once, which may say opposite things. */
  doubled = false;
  /** The state folder has been lost, or the ledger's 90 days have run out, since it came. */
  forgotten = false;
  movedBySweep = false;
  /** It has been in Trash. */
  trashed = false;
  /** The filter has had to learn afresh from a mailbox that the owner had rearranged. */
  retrained = false;
  /** A calm sweep has ended since it came. */
  settled = false;
  /** An unfinished move may have lost track of a copy: in a reset, a rename, or a correction that could not read it. */
  obscured = false;
  /** Nothing gives a sweep a reason to leave it alone: it was young enough, and the owner has asked for nothing. */
  clear = true;
  /** A sweep has found it eligible, and so may have decided to move it. */
  everMovable = false;

  // What the state folder must remember.
  /** A sweep moved it, or it lay in Junk throughout a whole sweep. */
  junked = false;
  /** The owner took it out of Junk after that. */
  rescued = false;
  /** A calm sweep found it in the inbox after that. */
  pinned = false;
  /** A calm sweep that could judge left it in the inbox. */
  judged = false;
  /** The copy that a sweep began to move, until a whole sweep has seen it in Junk. */
  begun?: string;
  /** The one copy in Junk, from which the owner made another elsewhere. */
  copiedFrom?: string;
  /** The inbox's copies that a later copy in Junk may have been made from. */
  readonly originals = new Set<string>();

  // Since the last calm sweep.
  /** Where that sweep must have noted it. */
  noted?: Place;
  lessonThen: Lesson = 'none';
  /** Where it has been put since, other than by a sweep. */
  arrivals: Place[] = [];
  /** A folder was reset or renamed, or the state folder lost. */
  blurred = false;
  /** A sweep found it eligible, or an earlier one that could not finish with it. */
  movable = false;
  /** Where the owner has asked mailsweep to put it. */
  readonly asked = new Set<Place>();

  constructor(
    readonly letter: Letter,
    readonly delivered: number,
  ) {}

  changedByOthers(before: Copy[], after: Copy[]) {
    this.noteOriginals(before, after);
    const to = after.find((copy) => !twin(before, copy))?.place;
    if (to === 'Junk') Object.assign(this, { calledSpam: true, copiedFrom: undefined });
    else if (to) {
      this.calledGood ||= this.calledSpam || this.movedBySweep;
      const wasSettledInJunk = this.noted === 'Junk' && !this.doubled && this.arrivals.length + this.asked.size === 0;
      if (wasSettledInJunk && !this.lesson.endsWith('ham')) this.copiedFrom = before.find(isLive)?.key;
    }
    if (to) this.arrivals.push(to);
    this.trashed ||= to === 'Trash';
    this.handled ||= before.length > 0 && fingerprint(before) !== fingerprint(after);
    this.attended ||= after.some(hasAttention);
    this.doubled ||= this.handled && [before, after].some((copies) => copies.filter(isLive).length > 1);
  }

  noteOriginals(before: Copy[], after: Copy[]) {
    if (!after.some((copy) => copy.place === 'Junk' && !twin(before, copy))) return;
    for (const { place, key } of before) if (place === 'INBOX') this.originals.add(key);
  }

  ask(to: 'INBOX' | 'Junk') {
    this.asked.add(to);
    Object.assign(this, { clear: false, copiedFrom: undefined, [to === 'Junk' ? 'calledSpam' : 'calledGood']: true });
  }

  /** A calm sweep has ended. */
  settle(live: Copy[], canJudge: boolean) {
    const place = live.length === 1 ? live[0].place : undefined;
    // A rescan need not find all that a folder holds, and Trash is not watched.
    const followed = this.arrivals.length > 0 ? !this.blurred : this.noted === place;
    const noted = place === 'Junk' || (followed && place !== 'Trash') ? place : undefined;
    this.pinned ||= this.rescued && place === 'INBOX';
    this.judged ||= place === 'INBOX' && canJudge && !this.forgotten && !this.blurred;
    this.movable &&= !canJudge || (place !== 'INBOX' && place !== 'Junk');
    this.doubled ||= live.length > 1;
    this.asked.clear();
    Object.assign(this, { settled: true, noted, lessonThen: this.lesson, arrivals: [], blurred: false });
  }

  /** Its entry in the ledger may have been pruned, which must not happen to mail that can still be rescued. */
  age(live: Copy[]) {
    if (this.pinned || this.lesson !== 'none') return;
    const isInSight = live.some(({ place }) => place === 'Junk' || place === 'INBOX');
    this.forget(this.junked && isInSight);
  }

  forget(junked = false) {
    Object.assign(this, { forgotten: true, junked, rescued: junked && this.rescued, pinned: false, judged: false });
    Object.assign(this, { noted: undefined, copiedFrom: undefined });
  }

  among(copies: Copy[]) {
    return copies.filter(({ letter }) => letter === this.letter);
  }
}
