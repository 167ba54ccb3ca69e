// The entry point of a ParseThread.
import { parentPort } from 'node:worker_threads';
import type { Excerpt } from './excerpt.ts';
import { parseHere } from './parse-here.ts';

export interface Request {
  id: number;
  raws: Uint8Array[];
}

export interface Reply {
  id: number;
  excerpts: Excerpt[];
}

parentPort?.on('message', async ({ id, raws }: Request) => {
  const excerpts = await Promise.all(raws.map((raw) => parseHere(Buffer.from(raw.buffer))));
  parentPort?.postMessage({ id, excerpts } satisfies Reply);
});
