import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Label } from '../filter/classifier.ts';
import type { Excerpt } from '../mail/excerpt.ts';
import { damaged, type JsonFile, openJson } from '../store/json-file.ts';
import { LESSONS, type StoredLesson } from '../store/lessons.ts';
import type { StateDir } from '../store/state-dir.ts';
import type { LabelledExcerpt } from './filter.ts';
import { retain } from './retention.ts';

/** For each label. With the other files, this keeps an account's state under 25 MB. */
const MAX_BYTES = 7_000_000;

export interface Lesson extends LabelledExcerpt {
  id: string;
}

/** The lessons file: what the owner has taught, from which any model can be rebuilt. */
export class Lessons {
  /** Oldest first. */
  #byId: Map<string, StoredLesson>;
  /** Excerpts that need no unpacking, as they were given just now. */
  readonly #fresh = new WeakMap<StoredLesson, Excerpt>();
  readonly #file: JsonFile<{ lessons: StoredLesson[] }>;
  readonly #path: string;
  #changed: boolean;

  private constructor(file: JsonFile<{ lessons: StoredLesson[] }>, path: string) {
    this.#file = file;
    this.#path = path;
    this.#changed = !file.found;
    this.#byId = new Map(file.data.lessons.map((lesson) => [lesson.id, lesson]));
  }

  static async open(dir: StateDir): Promise<Lessons> {
    return new Lessons(await openJson(dir, LESSONS), dir.pathOf(LESSONS.name));
  }

  get found(): boolean {
    return this.#file.found;
  }

  get(id: string): StoredLesson | undefined {
    return this.#byId.get(id);
  }

  all(label?: Label): StoredLesson[] {
    return [...this.#byId.values()].filter((lesson) => !label || lesson.label === label);
  }

  /** Changes whenever a model built from these lessons would. */
  digest(): string {
    return hash(
      'sha256',
      this.all()
        .map(({ id, label, strong }) => `${id} ${label} ${strong}`)
        .join(),
    );
  }

  unpack(lesson: StoredLesson): Lesson {
    const { id, label, strong } = lesson;
    try {
      const excerpt: Excerpt =
        this.#fresh.get(lesson) ?? JSON.parse(inflateRawSync(Buffer.from(lesson.excerpt, 'base64')).toString());
      return { id, label, strong, excerpt };
    } catch {
      throw damaged(this.#path, `the excerpt of ${id} cannot be unpacked`);
    }
  }

  /** Unpacks one at a time, so that the excerpts are never all in memory. */
  *unpackEach(lessons: StoredLesson[]): Generator<Lesson> {
    for (const lesson of lessons) yield this.unpack(lesson);
  }

  /** Adds a lesson as the newest, in place of any earlier one from that message. */
  put({ id, label, strong, excerpt }: Lesson): void {
    const packed = deflateRawSync(JSON.stringify(excerpt)).toString('base64');
    const lesson = { id, label, strong, source: excerpt.source, excerpt: packed };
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

  evict(): void {
    const keep = (label: Label): StoredLesson[] => retain(this.all(label), ({ excerpt }) => excerpt.length, MAX_BYTES);
    const kept = new Set([...keep('ham'), ...keep('spam')]);
    this.#byId = new Map([...this.#byId].filter(([, lesson]) => kept.has(lesson)));
  }

  async save(): Promise<void> {
    if (!this.#changed) return;
    this.#file.data.lessons = this.all();
    await this.#file.save();
    this.#changed = false;
  }
}
