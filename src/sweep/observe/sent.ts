import { splitHeader } from '../../mail/header.ts';
import { readHistory } from '../../store/history.ts';
import type { Cursor } from '../../store/vocabulary.ts';
import type { Context } from '../context.ts';
import { uidsOf } from './arrivals.ts';
import { rewindIfRefused, type Snapshot } from './snapshot.ts';

/** Trust that was stored in format 1 is checked against this many of the newest sent messages. */
const MEND_DEPTH = 5000;

async function headersOf({ messages }: Context, at: Cursor, uids: number[]): Promise<string[]> {
  const headers: string[] = [];
  for await (const { raw } of messages.identify(at, uids)) if (raw) headers.push(splitHeader(raw).header);
  return headers;
}

async function mendSenders(context: Context, folders: Cursor[]): Promise<void> {
  const { dir, reader, senders, training } = context;
  const headers: string[][] = [];
  for (const at of folders) {
    headers.push(await headersOf(context, at, await reader.search(at, { newest: MEND_DEPTH })));
  }
  // The history and the lessons each forget some rescues.
  const rescued = (await readHistory(dir)).filter(({ cause }) => cause === 'rescued').map(({ sender }) => sender);
  const corrections = training.lessons.all('ham').filter(({ strong }) => strong);
  for (const { excerpt } of training.lessons.unpackEach(corrections)) rescued.push(excerpt.sender);
  senders.mend(headers.flat(), rescued);
}

/** Notes whom the owner has written to, and from which addresses. */
export async function readSent(context: Context, snapshot: Snapshot): Promise<void> {
  const ranges = snapshot.ranges.filter(({ at }) => at.role === 'sent');
  const headers: string[][] = [];
  for (const range of ranges) headers.push(await headersOf(context, range.at, await uidsOf(context, snapshot, range)));
  const refused = ranges.filter((range) => rewindIfRefused(context, range));
  if (context.senders.needsMending && refused.length === 0)
    await mendSenders(
      context,
      ranges.map(({ at }) => at),
    );
  for (const header of headers.flat()) context.senders.noteSent(header);
}
