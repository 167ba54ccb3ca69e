import { Worker } from 'node:worker_threads';
import { SECOND } from '../base/time.ts';
import type { Excerpt } from './excerpt.ts';
import type { Reply, Request } from './parse-worker.ts';

const IDLE = 2 * SECOND;

/** A worker thread that keeps the process alive only while it has work, and ends when it has had none for a while. */
export class ParseThread {
  readonly #worker = new Worker(new URL('parse-worker.js', import.meta.url));
  readonly #waiting = new Map<number, (excerpts: Excerpt[]) => void>();
  #nextId = 0;

  /** After `onEnd`, it must be given no more work. */
  constructor(onEnd: (failed: boolean) => void) {
    const end = (failed: boolean): void => {
      clearTimeout(idle);
      onEnd(failed);
      for (const resolve of this.#waiting.values()) resolve([]);
      void this.#worker.terminate();
    };
    const idle = setTimeout(() => this.#waiting.size === 0 && end(false), IDLE).unref();
    this.#worker.on('error', () => end(true));
    this.#worker.on('message', ({ id, excerpts }: Reply) => {
      this.#waiting.get(id)?.(excerpts);
      this.#waiting.delete(id);
      if (this.#waiting.size === 0) this.#worker.unref();
      idle.refresh();
    });
  }

  /** Whether it came up. Until then it does not keep the process alive. */
  async started(): Promise<boolean> {
    const excerpts = this.parse([Buffer.alloc(0)]);
    this.#worker.unref();
    return (await excerpts).length > 0;
  }

  /** Gives no excerpts if the thread fails first. */
  parse(messages: Buffer[]): Promise<Excerpt[]> {
    // A Buffer may be a view of something far larger, all of which would be sent.
    const raws = messages.map((raw) => new Uint8Array(raw));
    const id = this.#nextId++;
    this.#worker.ref();
    this.#worker.postMessage(
      { id, raws } satisfies Request,
      raws.map(({ buffer }) => buffer),
    );
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }
}
