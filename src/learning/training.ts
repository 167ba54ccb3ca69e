import { setImmediate } from 'node:timers/promises';
import { Failure, messageOf } from '../base/failure.ts';
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import { CURSORS, type CursorsData } from '../store/cursors.ts';
import { type JsonFile, openJson } from '../store/json-file.ts';
import { MODEL } from '../store/model.ts';
import type { StateDir } from '../store/state-dir.ts';
import { type Filter, openFilter } from './filter.ts';
import { type Lesson, Lessons } from './lessons.ts';
import { interleave } from './past-mail.ts';

/** Packing this many excerpts takes about as long as the lock's heartbeat can be kept waiting without worry. */
const PACKS_AT_A_TIME = 200;

/** An online learner leans to a long run of one label, which a rebuild spreads among the other's lessons. */
const MAX_RUN = 20;

function isLopsided(lessons: Lesson[]): boolean {
  const spam = lessons.filter(({ label }) => label === 'spam').length;
  return Math.abs(2 * spam - lessons.length) > MAX_RUN;
}

export type Standing = Pick<CursorsData, 'lessons' | 'missing'>;

/** Keeps true what `status` shows, outside a sweep. */
export async function publishStanding(dir: StateDir, standing: Standing): Promise<void> {
  const cursors = await openJson(dir, CURSORS);
  cursors.data = { ...cursors.data, ...standing };
  await cursors.save();
}

/** An account's lessons and the filter that has learnt them, kept in step. */
export class Training {
  readonly lessons: Lessons;
  readonly #account: Account;
  readonly #dir: StateDir;
  readonly #progress: Progress;
  #model: JsonFile<ReturnType<typeof MODEL.empty>> | undefined;
  #filter: Filter | undefined;
  #filterChanged = false;

  private constructor(account: Account, dir: StateDir, lessons: Lessons, progress: Progress) {
    this.#account = account;
    this.#dir = dir;
    this.lessons = lessons;
    this.#progress = progress;
  }

  static async open(account: Account, dir: StateDir, progress: Progress = () => {}): Promise<Training> {
    return new Training(account, dir, await Lessons.open(dir), progress);
  }

  has(id: string): boolean {
    return this.lessons.get(id) !== undefined;
  }

  async standing(): Promise<Standing> {
    const lessons = { ham: this.lessons.all('ham').length, spam: this.lessons.all('spam').length };
    return { lessons, missing: (await this.filter()).missing() };
  }

  /** The saved model, or one rebuilt from the lessons if that is missing, behind or of another classifier. */
  async filter(): Promise<Filter> {
    if (this.#filter) return this.#filter;
    const { classifier, caution } = this.#account;
    this.#model ??= await openJson(this.#dir, MODEL);
    const { basis, filter: saved } = this.#model.data;
    const filter = await openFilter(classifier, caution, basis === this.#basis() ? saved : undefined);
    if (!filter.restored) await this.#rebuild(filter);
    this.#filter = filter;
    return filter;
  }

  /** Gives those that added a lesson or changed its label. */
  async teach(lessons: Lesson[]): Promise<Lesson[]> {
    const news = lessons.filter(({ id, label, strong }) => {
      const old = this.lessons.get(id);
      return old?.label !== label || (strong && !old.strong);
    });
    if (news.length === 0) return [];
    const changed = news.filter(({ id, label }) => this.lessons.get(id)?.label !== label);
    // An online learner cannot unlearn, so correcting a lesson means starting again.
    if (isLopsided(news) || news.some(({ id }) => this.has(id))) this.#filter = undefined;
    else await (await this.filter()).learn(this.#counted(news, news.length));
    this.#filterChanged = true;
    for (const [index, lesson] of news.entries()) {
      this.lessons.put(lesson);
      if (index % PACKS_AT_A_TIME === PACKS_AT_A_TIME - 1) await setImmediate();
    }
    this.lessons.evict();
    return changed;
  }

  /** Says whether there was such a lesson. */
  drop(id: string): boolean {
    if (!this.lessons.delete(id)) return false;
    this.#filter = undefined;
    return true;
  }

  async save(): Promise<void> {
    await this.lessons.save();
    if (!this.#filter || !this.#model || !this.#filterChanged) return;
    this.#model.data = { basis: this.#basis(), filter: this.#filter.save() };
    await this.#model.save();
    this.#filterChanged = false;
  }

  /** Saves what was taught outside a sweep. */
  async publish(): Promise<Standing> {
    const standing = await this.standing();
    await this.save();
    await publishStanding(this.#dir, standing);
    return standing;
  }

  #basis(): string {
    return `${this.lessons.digest()} ${this.#account.pretrain ?? ''}`;
  }

  async #rebuild(filter: Filter): Promise<void> {
    await this.#pretrain(filter);
    const lessons = interleave(this.lessons.all('ham'), this.lessons.all('spam'));
    await filter.learn(this.#counted(this.lessons.unpackEach(lessons), lessons.length));
    this.#filterChanged = true;
  }

  async #pretrain(filter: Filter): Promise<void> {
    const { pretrain } = this.#account;
    if (pretrain === undefined) return;
    const { readCorpus } = await import('../corpus/trec-index.ts');
    try {
      for await (const { line, label, excerpt } of readCorpus(pretrain)) {
        filter.pretrain({ excerpt, label, strong: false });
        this.#progress('pretraining', line);
        await setImmediate();
      }
    } catch (error) {
      throw new Failure('permanent', `cannot learn the "pretrain" corpus: ${messageOf(error)}`);
    }
  }

  *#counted(lessons: Iterable<Lesson>, total: number): Generator<Lesson> {
    let done = 0;
    for (const lesson of lessons) {
      this.#progress('learning', ++done, total);
      yield lesson;
    }
  }
}
