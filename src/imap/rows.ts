import type { FetchMessageObject, FetchQueryObject } from 'imapflow';
import type { Connection } from './connection.ts';
import { failureOf } from './failures.ts';
import type { Flagged, FolderRef } from './mailbox.ts';
import { batchesOf, setOf } from './uids.ts';

export function flaggedOf(row: FetchMessageObject): Flagged {
  return { uid: row.uid, flags: new Set([...(row.flags ?? [])].map((flag) => flag.toLowerCase())) };
}

/**
 * One FETCH of one batch. A message's items may come in several responses, not all with its UID (RFC 9051, 7.5.2), and
 * among them are flag changes that nobody asked for. Rows that never get all that was asked for come last.
 */
export async function* fetchRows(
  connection: Connection,
  uids: number[],
  query: FetchQueryObject,
): AsyncGenerator<FetchMessageObject> {
  const { client } = connection;
  const wanted = new Set(uids);
  const items = Object.keys(query);
  const unfinished = new Map<number, FetchMessageObject>();
  /** What is known of a sequence number. It holds only while the folder keeps its size. */
  const bySequence = new Map<string, FetchMessageObject>();
  connection.lastError = undefined;
  const pieces = client.fetch(setOf(uids), query, { uid: true });
  const nextWhole = async (): Promise<FetchMessageObject | undefined> => {
    for (let step = await pieces.next(); !step.done; step = await pieces.next()) {
      const piece = step.value;
      const place = `${piece.seq} of ${client.mailbox ? client.mailbox.exists : 0}`;
      const before = bySequence.get(place);
      const sameMessage = !before?.uid || !piece.uid || before.uid === piece.uid;
      const row = { ...unfinished.get(piece.uid), ...(sameMessage && before), ...piece };
      if (items.every((item) => item in row) && wanted.delete(row.uid)) {
        unfinished.delete(row.uid);
        bySequence.delete(place);
        return row;
      }
      if (wanted.has(row.uid)) unfinished.set(row.uid, row);
      if (wanted.has(row.uid) || (!row.uid && bySequence.size < 2 * uids.length)) bySequence.set(place, row);
    }
    return undefined;
  };
  for (let row = await connection.within(nextWhole()); row; row = await connection.within(nextWhole())) yield row;
  // Flags alone may be news of a message that has since gone.
  yield* [...unfinished.values()].filter((row) => items.some((item) => item !== 'flags' && item in row));
}

/** Here a failure is never the fault of one message. */
export async function fetchFlags(connection: Connection, at: FolderRef, uids: number[]): Promise<Flagged[]> {
  const rows: Flagged[] = [];
  try {
    for (const batch of batchesOf(uids)) {
      await connection.select(at);
      for await (const row of fetchRows(connection, batch, { flags: true })) rows.push(flaggedOf(row));
    }
  } catch (error) {
    throw failureOf(error, connection.account, at.folder);
  }
  return rows;
}
