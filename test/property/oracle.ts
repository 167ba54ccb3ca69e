import { DAY } from '../../src/base/time.ts';
import type { SweepReport } from '../../src/sweep/report.ts';
import { checkChange, type Run } from './check-changes.ts';
import { checkFinished, checkLessonSource, lessonOf, type StoredLesson } from './check-outcome.ts';
import { hold } from './hold.ts';
import { type Letter, START } from './letters.ts';
import { Story } from './story.ts';
import { type Copy, fingerprint, hasAttention, isLive, type ServerKind, twin } from './world.ts';

const AGE_LIMIT = 7 * DAY;
const LEDGER_LIFE = 90 * DAY;
export const THE_SWEEP = { name: 'the sweep' };

/** Follows the mailbox from outside, and throws when a promise is broken. It reads no state but the lessons. */
export class Oracle {
  now = START;
  readonly stories: Story[] = [];
  /** The last calm sweep, or the loss of the state folder. */
  #previous = START;
  /** What the filter learns from a mailbox that the owner has rearranged is anybody's guess. */
  #retrained = false;
  #blurred = false;
  /** Since the last calm sweep, something has come and gone in Junk or a folder. Any new mail may be that, dragged. */
  #doubt = false;
  #lying: Copy[];
  #run?: Run;
  #running = false;

  constructor(
    readonly server: ServerKind,
    public copies: Copy[],
  ) {
    this.#lying = copies;
  }

  liveCopiesOf(story: Story) {
    return story.among(this.copies).filter(isLive);
  }

  delivered(letter: Letter, old?: boolean) {
    this.stories.push(
      Object.assign(new Story(letter, this.now), { clear: !old, blurred: this.#blurred, retrained: this.#retrained }),
    );
  }

  ownerChanged(after: Copy[]) {
    const isUnseen = (copy: Copy) => /Junk|Archive/.test(copy.place) && !twin(this.#lying, copy);
    this.#doubt ||= this.copies.some((copy) => isUnseen(copy) && !twin(after, copy));
    for (const story of this.stories) {
      const live = this.liveCopiesOf(story);
      story.changedByOthers(story.among(this.copies), story.among(after));
      if (story.among(after).filter(isLive).length < live.length) this.#run?.discarded.add(story);
    }
    this.copies = after;
    if (this.#running) this.#noteEligible();
  }

  /** A folder has a new name or new UIDs. */
  folderChanged(after: Copy[]) {
    this.copies = after;
    this.#blurred = true;
    for (const story of this.stories) {
      Object.assign(story, { blurred: true, obscured: true });
      story.doubled ||= this.liveCopiesOf(story).length > 1;
    }
  }

  stateLost() {
    for (const story of this.stories)
      Object.assign(story, { begun: undefined, lesson: 'none', retrained: true }).forget();
    this.#previous = this.now;
    this.#retrained = true;
    this.#blurred = true;
  }

  runBegins(backlog?: boolean) {
    this.#run = { server: this.server, backlog, atStart: this.copies, untouched: new Set(), discarded: new Set() };
    this.#running = true;
    for (const story of this.stories) {
      if (backlog) story.judged = false;
      if (this.now - story.delivered >= LEDGER_LIFE) story.age(this.liveCopiesOf(story));
    }
    this.#noteEligible();
  }

  #noteEligible() {
    const horizon = this.#run.backlog ? 0 : this.#previous - AGE_LIMIT;
    for (const story of this.stories) {
      const untouched = this.liveCopiesOf(story).filter((copy) => !hasAttention(copy));
      for (const { key } of untouched) this.#run.untouched.add(key);
      if (story.junked || story.judged || (story.letter.kind === 'ham' && !this.#retrained)) continue;
      if (!untouched.some(({ place, date }) => place === 'INBOX' && date >= horizon)) continue;
      Object.assign(story, { movable: true, everMovable: true });
    }
  }

  productChanged(after: Copy[]) {
    const before = this.copies;
    if (after === before) return;
    const others = (copies: Copy[]) => copies.filter(({ letter }) => !this.stories.some((it) => it.letter === letter));
    hold(1, fingerprint(others(before)) === fingerprint(others(after)), THE_SWEEP, 'changed mail that was lying still');
    for (const story of this.stories) {
      checkChange(story, { ...this.#run, before: story.among(before), after: story.among(after) });
    }
    this.copies = after;
  }

  runEnded(lessons: StoredLesson[]) {
    this.#running = false;
    for (const story of this.stories) {
      story.lesson = lessonOf(story.letter, lessons);
      checkLessonSource(story, this.liveCopiesOf(story), this.server);
    }
  }

  sweepEnded(report: SweepReport, { failed, raced }) {
    const braked = report.error?.startsWith('the brake is on');
    const calm = !failed && !raced;
    hold(5, !(failed && report.ok), THE_SWEEP, 'failed and reported success');
    hold(4, !calm || report.ok || braked, THE_SWEEP, `failed for no reason: ${report.error}`);
    const canJudge = !braked && !report.missing;
    for (const story of this.stories) {
      const live = this.liveCopiesOf(story);
      story.clear &&= !failed || this.now - story.delivered < AGE_LIMIT;
      story.clear &&= !this.#doubt || story.settled;
      const lay = live.some((copy) => copy.place === 'Junk' && twin(this.#run.atStart, copy));
      // A sweep that is stopped may have saved nothing of what it saw.
      if (lay && (calm || report.ok)) Object.assign(story, { junked: true, begun: undefined });
      if (!calm) continue;
      checkFinished(story, live, this.server, canJudge && !this.#retrained);
      story.settle(live, canJudge);
    }
    if (!calm) return;
    this.#previous = this.now;
    this.#blurred = false;
    this.#doubt = false;
    this.#lying = this.copies;
  }
}
