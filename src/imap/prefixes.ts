import type { FetchMessageObject } from 'imapflow';
import { Failure } from '../base/failure.ts';
import type { Connection } from './connection.ts';
import { isThrottle, isTimeout } from './errors.ts';
import { failureOf } from './failures.ts';
import type { Fetched, FolderRef } from './mailbox.ts';
import { fetchFlags, fetchRows, flaggedOf } from './rows.ts';
import { batchesOf } from './uids.ts';

/** More failures than this without one message delivered, and it is the server that is at fault. */
const MAX_FAILURES_IN_A_ROW = 25;
const MAX_TIMEOUTS_IN_A_ROW = 2;

function fetchedOf(row: FetchMessageObject, bytes: number): Fetched {
  return {
    ...flaggedOf(row),
    received: new Date(row.internalDate ?? 0).getTime() || 0,
    // NIL, which imapflow gives as `false`, is how a server says that it cannot read the message.
    // Without its flags it would pass for unread.
    raw: row.source && row.flags ? row.source.subarray(0, bytes) : undefined,
  };
}

/**
 * Fetches the start of each message. One damaged message can make a server refuse the whole command, hang, or hang
 * up (Dovecot's default), so after a failure this goes singly until it has found that message, and then carries on.
 */
export async function* fetchPrefixes(
  connection: Connection,
  at: FolderRef,
  uids: number[],
  bytes: number,
): AsyncGenerator<Fetched> {
  const query = { flags: true, internalDate: true, source: { maxLength: bytes } };
  let failures = 0;
  let timeouts = 0;
  for (const batch of batchesOf(uids)) {
    const left = new Set(batch);
    let singly = false;
    while (left.size > 0) {
      await connection.select(at);
      // Before the server is blamed for a row of hangs, it is asked for the message furthest from them.
      const asked =
        timeouts === MAX_TIMEOUTS_IN_A_ROW ? [...left].slice(-1) : [...left].slice(0, singly ? 1 : undefined);
      try {
        for await (const row of fetchRows(connection, asked, query)) {
          left.delete(row.uid);
          failures = 0;
          timeouts = 0;
          yield fetchedOf(row, bytes);
        }
        // One that the server passed over in silence is gone only if it has no flags either.
        const present = await fetchFlags(
          connection,
          at,
          asked.filter((uid) => left.has(uid)),
        );
        for (const uid of asked) left.delete(uid);
        for (const message of present) yield { ...message, received: 0 };
      } catch (error) {
        const failure = failureOf(error, connection.account, at.folder);
        if (!(failure instanceof Failure) || isThrottle(error)) throw failure;
        if (isTimeout(error)) timeouts++;
        if (++failures > MAX_FAILURES_IN_A_ROW || timeouts > MAX_TIMEOUTS_IN_A_ROW) throw failure;
        if (!connection.client.usable) await connection.open();
        const present = await fetchFlags(connection, at, [...left]);
        const culprit: boolean = singly || isTimeout(error);
        const first = present.sort((a, b) => a.uid - b.uid)[0];
        left.clear();
        for (const { uid } of present) left.add(uid);
        if (culprit && first && asked.includes(first.uid)) {
          left.delete(first.uid);
          yield { ...first, received: 0 };
        }
        singly = !culprit;
      }
    }
  }
}
