import { setImmediate } from 'node:timers/promises';
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import type { Label } from '../filter/classifier.ts';
import { CURSORS } from '../store/cursors.ts';
import { openJson } from '../store/json-file.ts';
import type { Grade, Standing } from '../store/lessons.ts';
import type { StateDir } from '../store/state-dir.ts';
import type { Filter } from './filter.ts';
import { type Lesson, Lessons } from './lessons.ts';
import { Model, type PackedLesson } from './model.ts';
import { notOverruled, readShared, type SharedLesson } from './sharing.ts';

/** Packing this many excerpts takes about as long as the lock's heartbeat can be kept waiting without worry. */
const PACKS_AT_A_TIME = 200;

/** Keeps true what `status` shows, outside a sweep. */
export async function publishStanding(dir: StateDir, standing: Standing): Promise<void> {
  const cursors = await openJson(dir, CURSORS);
  cursors.data = { ...cursors.data, ...standing };
  await cursors.save();
}

export interface Taught {
  /** The lessons that are new, or that changed a label or an inference. */
  learnt: Lesson[];
  /** The ids of inferred lessons that the owner's word overruled. */
  withdrawn: string[];
}

/** An account's lessons, and the filter that has learnt them. */
export class Training {
  readonly lessons: Lessons;
  readonly model: Model;
  readonly #account: Account;
  readonly #dir: StateDir;
  readonly #now: number;
  #shared: SharedLesson[] | undefined;
  /** Absent when the lessons have changed since it was asked for. */
  #filter: Filter | undefined;

  private constructor(account: Account, dir: StateDir, lessons: Lessons, progress: Progress, now: number) {
    this.lessons = lessons;
    this.model = new Model(account, dir, progress);
    this.#account = account;
    this.#dir = dir;
    this.#now = now;
  }

  static async open(
    account: Account,
    dir: StateDir,
    progress: Progress = () => {},
    now = Date.now(),
  ): Promise<Training> {
    return new Training(account, dir, await Lessons.open(dir), progress, now);
  }

  has(id: string): boolean {
    return this.lessons.get(id) !== undefined;
  }

  async standing(): Promise<Standing> {
    const count = (grade?: Grade): Record<Label, number> => ({
      ham: this.lessons.all('ham', grade).length,
      spam: this.lessons.all('spam', grade).length,
    });
    const grades = { said: count('said'), seen: count('seen'), inferred: count('inferred') };
    return { lessons: count(), grades, missing: (await this.filter()).missing() };
  }

  /** All that the filter learns from: the account's own lessons, and those that others share with it. */
  async packedLessons(): Promise<PackedLesson[]> {
    this.#shared ??= await readShared(this.#account);
    const own = this.lessons.all().map((lesson) => ({ ...lesson, unpack: () => this.lessons.unpack(lesson) }));
    return [...own, ...notOverruled(this.#shared, this.lessons)];
  }

  async filter(): Promise<Filter> {
    this.#filter ??= await this.model.filterOf(await this.packedLessons());
    return this.#filter;
  }

  async teach(lessons: Lesson[]): Promise<Taught> {
    const news = lessons.filter((lesson) => this.lessons.isNews(lesson));
    if (news.length === 0) return { learnt: [], withdrawn: [] };
    const changes = news.filter(({ id, label }) => {
      const old = this.lessons.get(id);
      return old?.label !== label || old.grade === 'inferred';
    });
    this.#filter = undefined;
    for (const [index, lesson] of news.entries()) {
      this.lessons.put(lesson, this.#now);
      if (index % PACKS_AT_A_TIME === PACKS_AT_A_TIME - 1) await setImmediate();
    }
    const ids = new Set(news.map(({ id }) => id));
    const withdrawn = this.lessons.withdrawOverruled((id) => ids.has(id));
    this.lessons.evict();
    return { learnt: changes.filter(({ id, grade }) => grade !== 'inferred' || this.has(id)), withdrawn };
  }

  /** Says whether there was such a lesson. */
  drop(id: string): boolean {
    if (!this.lessons.delete(id)) return false;
    this.#filter = undefined;
    return true;
  }

  async save(): Promise<void> {
    await this.lessons.save();
    await this.model.save();
  }

  /** Saves what was taught outside a sweep. */
  async publish(): Promise<Standing> {
    const standing = await this.standing();
    await this.save();
    await publishStanding(this.#dir, standing);
    return standing;
  }
}
