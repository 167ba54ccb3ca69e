import type { FetchMessageObject, FetchQueryObject } from 'imapflow';
import type { Connection } from './connection.ts';
import { failureOf } from './failures.ts';
import type { Flagged, FolderRef } from './mailbox.ts';
import { batchesOf, setOf } from './uids.ts';

export function flaggedOf(row: FetchMessageObject): Flagged {
  return { uid: row.uid, flags: new Set([...(row.flags ?? [])].map((flag) => flag.toLowerCase())) };
}

/** One FETCH of one batch. Servers mix in flag changes that nobody asked for; `answers` tells the real rows. */
export async function* fetchRows(
  connection: Connection,
  uids: number[],
  query: FetchQueryObject,
  answers: (row: FetchMessageObject) => boolean,
): AsyncGenerator<FetchMessageObject> {
  const wanted = new Set(uids);
  connection.lastError = undefined;
  const rows = connection.client.fetch(setOf(uids), query, { uid: true });
  const nextAnswer = async (): Promise<FetchMessageObject | undefined> => {
    for (let step = await rows.next(); !step.done; step = await rows.next()) {
      if (answers(step.value) && wanted.delete(step.value.uid)) return step.value;
    }
    return undefined;
  };
  for (let row = await connection.within(nextAnswer()); row; row = await connection.within(nextAnswer())) yield row;
}

/** For small items, where a failure is never the fault of one message. */
export async function collectRows(
  connection: Connection,
  at: FolderRef,
  uids: number[],
  item: 'flags' | 'envelope',
): Promise<FetchMessageObject[]> {
  const rows: FetchMessageObject[] = [];
  try {
    for (const batch of batchesOf(uids)) {
      await connection.select(at);
      for await (const row of fetchRows(connection, batch, { [item]: true }, (given) => item in given)) rows.push(row);
    }
  } catch (error) {
    throw failureOf(error, connection.account);
  }
  return rows;
}
