import { Low } from 'lowdb';
import * as z from 'zod/mini';
import { advice, Failure } from '../base/failure.ts';
import type { StateDir } from './state-dir.ts';

export interface Format<T> {
  name: string;
  version: number;
  schema: z.ZodMiniType<T>;
  empty(): T;
  /** Turns what an earlier version wrote into what `schema` takes. Without it, an earlier file is taken as it is. */
  migrate?(old: Record<string, unknown>, version: number): unknown;
  /** Whether a damaged file stops the account. Otherwise it is started afresh. */
  failIfCorrupt: boolean;
  /** What to do about a damaged file of which there is no backup, if less than forgetting everything. */
  lastResort?: string;
}

export interface JsonFile<T> {
  data: T;
  /** Whether `data` came from a file. */
  readonly found: boolean;
  /** Writes `data`, unless the file already holds it. */
  save(): Promise<void>;
}

const Versioned = z.object({ version: z.number() });

export function damaged(path: string, why: string, lastResort?: string): Failure {
  const afresh = advice`start this account afresh with ${{ command: 'mailsweep forget --all' }}`;
  const remedy = ['Restore it from a backup, or ', lastResort ?? afresh].flat();
  return new Failure('permanent', { code: 'damaged-state', cause: `${path} is damaged (${why})`, remedy });
}

function decode<T>(text: string, format: Format<T>, path: string): T | null {
  const reject = (why: string): null => {
    if (format.failIfCorrupt) throw damaged(path, why, format.lastResort);
    return null;
  };
  let value: unknown;
  try {
    // An editor may have added a byte order mark, which counts as white space here.
    value = JSON.parse(text.trimStart());
  } catch {
    return reject('it is not whole JSON');
  }
  const version = Versioned.safeParse(value).data?.version ?? 0;
  if (version > format.version) {
    const cause = `${path} was written by a newer version of mailsweep (format ${version})`;
    throw new Failure('permanent', { code: 'newer-state', cause, remedy: 'Upgrade' });
  }
  if (!Number.isInteger(version) || version < 1) return reject('it has no known format version');
  try {
    if (version < format.version && format.migrate) value = format.migrate(value as Record<string, unknown>, version);
  } catch {
    return reject(`it is not of format ${version}`);
  }
  const result = format.schema.safeParse(value);
  return result.success ? result.data : reject(`unexpected value at ${result.error.issues[0]?.path.join('.')}`);
}

export async function openJson<T extends object>(dir: StateDir, format: Format<T>): Promise<JsonFile<T>> {
  let onDisk: string | undefined;
  const empty = format.empty();
  const db = new Low<T>(
    {
      async read() {
        onDisk = await dir.read(format.name);
        return onDisk === undefined ? null : decode(onDisk, format, dir.pathOf(format.name));
      },
      async write(data) {
        const text = JSON.stringify({ version: format.version, ...data });
        if (text !== onDisk) await dir.write(format.name, text);
        onDisk = text;
      },
    },
    empty,
  );
  await db.read();
  return Object.assign(db, { found: db.data !== empty, save: () => db.write() });
}
