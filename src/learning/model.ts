import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Failure, messageOf } from '../base/failure.ts';
import type { Progress } from '../base/progress.ts';
import type { Account } from '../config/account.ts';
import type { Label } from '../filter/classifier.ts';
import { type JsonFile, openJson } from '../store/json-file.ts';
import { MODEL, PRETRAINED, type SavedModel } from '../store/model.ts';
import type { StateDir } from '../store/state-dir.ts';
import { type Filter, type LabelledExcerpt, openFilter } from './filter.ts';
import { interleave } from './past-mail.ts';

/** After this many new lessons the model is rebuilt. A small one is rebuilt for every lesson, which costs little. */
const REBUILD_EVERY = 25;
const SMALL_MODEL = 200;

/** A lesson whose excerpt stays packed until it is learnt, so that the excerpts are never all in memory. */
export interface PackedLesson {
  id: string;
  label: Label;
  sequence: number;
  unpack(): LabelledExcerpt | undefined;
}

/**
 * The order in which lessons are learnt. An online learner leans to a run of one label, so the labels are spread through
 * each other. The latest few follow as they came, so that a saved model can go on where a rebuild would.
 */
export function inLearningOrder(lessons: PackedLesson[]): PackedLesson[] {
  const sorted = lessons.toSorted((a, b) => a.sequence - b.sequence);
  const settled = sorted.length - (sorted.length < SMALL_MODEL ? 0 : sorted.length % REBUILD_EVERY);
  const labelled = (wanted: Label): PackedLesson[] => sorted.slice(0, settled).filter(({ label }) => label === wanted);
  return [...interleave(labelled('ham'), labelled('spam')), ...sorted.slice(settled)];
}

export function* unpackEach(lessons: PackedLesson[], progress: Progress = () => {}): Generator<LabelledExcerpt> {
  for (const [index, packed] of lessons.entries()) {
    progress('learning', index + 1, lessons.length);
    const lesson = packed.unpack();
    if (lesson) yield lesson;
  }
}

async function pretraining<T>(work: (corpus: typeof import('../corpus/trec-index.ts')) => T): Promise<Awaited<T>> {
  try {
    return await work(await import('../corpus/trec-index.ts'));
  } catch (error) {
    const cause = `cannot learn the "pretrain" corpus: ${messageOf(error)}`;
    throw new Failure('permanent', { code: 'bad-pretrain', cause });
  }
}

/** Changes when the index or any message that it lists is edited. */
function stampOfCorpus(index: string): Promise<string> {
  return pretraining(({ listCorpus }) => {
    const stamps = listCorpus(index).map(({ label, path }) => {
      const stats = statSync(resolve(dirname(index), path), { throwIfNoEntry: false });
      return `${label} ${path} ${stats?.size} ${stats?.mtimeMs}`;
    });
    return hash('sha256', stamps.join());
  });
}

/** An account's filter as a function of its lessons. What is saved only spares it the work of learning them again. */
export class Model {
  readonly #account: Account;
  readonly #dir: StateDir;
  readonly #progress: Progress;
  #corpusStamp: string | undefined;
  #file: JsonFile<SavedModel> | undefined;
  #pretrained: JsonFile<SavedModel> | undefined;
  #filter: Filter | undefined;
  #changed = false;

  constructor(account: Account, dir: StateDir, progress: Progress) {
    this.#account = account;
    this.#dir = dir;
    this.#progress = progress;
  }

  /** The filter that has learnt exactly these lessons. */
  async filterOf(lessons: PackedLesson[]): Promise<Filter> {
    const { classifier, caution } = this.#account;
    const stamp = await this.#stamp();
    const ordered = inLearningOrder(lessons);
    const basisOf = (count: number): string =>
      hash('sha256', stamp + ordered.slice(0, count).map(({ id, label, sequence }) => `${id} ${label} ${sequence}`));

    this.#file ??= await openJson(this.#dir, MODEL);
    const { basis, count = 0, filter: saved } = this.#file.data;
    // An online learner cannot unlearn, so it goes on only if all that it has learnt still stands.
    const standing = basis === basisOf(count) && (this.#filter ?? (await openFilter(classifier, caution, saved)));
    const resumed = standing && (standing === this.#filter || standing.restored) ? standing : undefined;
    const filter = resumed ?? (await this.untaught());
    await filter.learn(unpackEach(ordered.slice(resumed ? count : 0), this.#progress));
    this.#changed ||= !resumed || count < ordered.length;
    this.#file.data = { basis: basisOf(ordered.length), count: ordered.length };
    this.#filter = filter;
    return filter;
  }

  /** A new filter, which knows the `pretrain` corpus and no lesson. */
  async untaught(): Promise<Filter> {
    const { classifier, caution, pretrain } = this.#account;
    if (pretrain === undefined) return openFilter(classifier, caution);
    const basis = await this.#stamp();
    this.#pretrained ??= await openJson(this.#dir, PRETRAINED);
    const { data } = this.#pretrained;
    const filter = await openFilter(classifier, caution, data.basis === basis ? data.filter : undefined);
    if (filter.restored) return filter;
    await pretraining(async ({ readCorpus }) => {
      for await (const { line, label, excerpt } of readCorpus(pretrain)) {
        filter.pretrain({ excerpt, label, strong: false });
        this.#progress('pretraining', line);
        await setImmediate();
      }
    });
    this.#pretrained.data = { basis, filter: filter.save() };
    return filter;
  }

  async save(): Promise<void> {
    if (!this.#filter || !this.#file || !this.#changed) return;
    await this.#pretrained?.save();
    this.#file.data.filter = this.#filter.save();
    await this.#file.save();
    this.#changed = false;
  }

  async #stamp(): Promise<string> {
    const { pretrain } = this.#account;
    this.#corpusStamp ??= pretrain === undefined ? '' : await stampOfCorpus(pretrain);
    return this.#corpusStamp;
  }
}
