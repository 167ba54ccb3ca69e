import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Label } from '../filter/classifier.ts';
import { isNearCopy } from '../filter/near-copies.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { compiled } from '../store/compiled.ts';
import { damaged, type JsonFile, openJson } from '../store/json-file.ts';
import { type Grade, LESSONS, type StoredLesson } from '../store/lessons.ts';
import type { StateDir } from '../store/state-dir.ts';
import { sketchOf } from './filter/views.ts';
import type { LabelledExcerpt } from './filter.ts';
import { surplusOf } from './retention.ts';

export interface Lesson extends LabelledExcerpt {
  id: string;
  grade: Grade;
}

const FORMAT = compiled(LESSONS);
const RANK: Record<Grade, number> = { inferred: 0, seen: 1, said: 2 };

/** Whether the owner's word says the opposite of another lesson, for the same sender or a near-copy. */
function overrules(word: StoredLesson, other: StoredLesson): boolean {
  if (word.label === other.label) return false;
  if (word.sender && word.sender === other.sender) return true;
  return word.sketch !== undefined && other.sketch !== undefined && isNearCopy(word.sketch, other.sketch);
}

/** The lessons file, from which any model can be rebuilt. A message has one lesson at most. */
export class Lessons {
  /** Oldest first. */
  readonly #byId: Map<string, StoredLesson>;
  /** Excerpts that need no unpacking, as they were given just now. */
  readonly #fresh = new WeakMap<StoredLesson, Excerpt>();
  readonly #file: JsonFile<{ lessons: StoredLesson[] }>;
  readonly #path: string;
  #sequence: number;
  #changed: boolean;

  private constructor(file: JsonFile<{ lessons: StoredLesson[] }>, path: string) {
    this.#file = file;
    this.#path = path;
    this.#changed = !file.found;
    this.#byId = new Map(file.data.lessons.map((lesson) => [lesson.id, lesson]));
    this.#sequence = file.data.lessons.at(-1)?.sequence ?? 0;
  }

  static async open(dir: StateDir): Promise<Lessons> {
    return new Lessons(await openJson(dir, FORMAT), dir.pathOf(LESSONS.name));
  }

  get found(): boolean {
    return this.#file.found;
  }

  get(id: string): StoredLesson | undefined {
    return this.#byId.get(id);
  }

  all(label?: Label, grade?: Grade): StoredLesson[] {
    return [...this.#byId.values()].filter((it) => (!label || it.label === label) && (!grade || it.grade === grade));
  }

  unpack(lesson: StoredLesson): Lesson {
    const { id, label, grade, strong, sequence } = lesson;
    try {
      const excerpt: Excerpt =
        this.#fresh.get(lesson) ?? JSON.parse(inflateRawSync(Buffer.from(lesson.excerpt, 'base64')).toString());
      return { id, label, grade, strong, sequence, excerpt };
    } catch {
      throw damaged(this.#path, `the excerpt of ${id} cannot be unpacked`);
    }
  }

  /** Unpacks one at a time, so that the excerpts are never all in memory. */
  *unpackEach(lessons: StoredLesson[]): Generator<Lesson> {
    for (const lesson of lessons) yield this.unpack(lesson);
  }

  /** Whether it says more than the message's present lesson. A lower grade never does. */
  isNews({ id, label, grade, strong }: Omit<Lesson, 'excerpt'>): boolean {
    const old = this.get(id);
    if (!old || RANK[grade] > RANK[old.grade]) return true;
    return grade === old.grade && (label !== old.label || (strong && !old.strong));
  }

  /** Adds a lesson as the newest, in place of any earlier one from that message. */
  put({ id, label, grade, strong, excerpt }: Lesson, now: number): void {
    this.#sequence = Math.max(now, this.#sequence + 1);
    const { source, sender } = excerpt;
    const sketch = strong || grade === 'inferred' ? sketchOf(excerpt) : undefined;
    const packed = deflateRawSync(JSON.stringify(excerpt)).toString('base64');
    const lesson = { id, label, grade, strong, sequence: this.#sequence, source, sender, sketch, excerpt: packed };
    this.#fresh.set(lesson, excerpt);
    this.delete(id);
    this.#byId.set(id, lesson);
    this.#changed = true;
  }

  delete(id: string): boolean {
    const deleted = this.#byId.delete(id);
    this.#changed ||= deleted;
    return deleted;
  }

  /** Drops the inferred lessons that the owner's word overrules, and gives their ids. Only pairs with a new lesson count. */
  withdrawOverruled(isNew: (id: string) => boolean): string[] {
    const words = this.all(undefined, 'said');
    const newWords = words.filter(({ id }) => isNew(id));
    const overruled = this.all(undefined, 'inferred')
      .filter((guess) => (isNew(guess.id) ? words : newWords).some((word) => overrules(word, guess)))
      .map(({ id }) => id);
    for (const id of overruled) this.delete(id);
    return overruled;
  }

  evict(): void {
    for (const label of ['ham', 'spam'] as const) for (const { id } of surplusOf(this.all(label))) this.delete(id);
  }

  async save(): Promise<void> {
    if (!this.#changed) return;
    this.#file.data.lessons = this.all();
    await this.#file.save();
    this.#changed = false;
  }
}
