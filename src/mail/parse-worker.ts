// The entry point of a ParseThread.
import { parentPort } from 'node:worker_threads';
import { type Excerpt, excerptOf } from './excerpt.ts';

export interface Request {
  id: number;
  raws: Uint8Array[];
}

export interface Reply {
  id: number;
  excerpts: Excerpt[];
}

parentPort?.on('message', async ({ id, raws }: Request) => {
  const excerpts = await Promise.all(raws.map((raw) => excerptOf(Buffer.from(raw.buffer))));
  parentPort?.postMessage({ id, excerpts } satisfies Reply);
});
