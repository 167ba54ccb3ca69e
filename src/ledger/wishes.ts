// What the owner has asked for, by `undo` or on the page. It has a lock of its own, so that a wish is saved at once
// even while a sweep hangs.
import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { type Format, openJson } from '../store/json-file.ts';
import type { StateDir } from '../store/state-dir.ts';
import type { LedgerData } from './format.ts';

const MAX_WISHES = 200;

/** `not-spam` and `spam` move and teach exactly as a drag does. `return` puts mail back for good without teaching. */
const Correction = z.enum(['not-spam', 'spam', 'return']);
export type Correction = z.infer<typeof Correction>;

const Wish = z.object({ key: z.string(), ids: z.array(z.string()), correction: Correction });
export type Wish = z.infer<typeof Wish>;

/** Oldest first. Sweeps only read it, and note in the ledger how far they have come. */
export const WISHES: Format<{ wishes: Wish[] }> = {
  name: 'wishes/wishes.json',
  version: 1,
  schema: z.object({ wishes: z.array(Wish) }),
  empty: () => ({ wishes: [] }),
  failIfCorrupt: false,
};

export async function addWish(dir: StateDir, ids: string[], correction: Correction): Promise<void> {
  const file = await openJson(dir, WISHES);
  file.data.wishes = [...file.data.wishes, { key: randomUUID(), ids, correction }].slice(-MAX_WISHES);
  await file.save();
}

/** The wishes that no sweep has taken up, oldest first. */
export async function newWishes(dir: StateDir, { lastWish }: Pick<LedgerData, 'lastWish'>): Promise<Wish[]> {
  const { wishes } = (await openJson(dir, WISHES)).data;
  return wishes.slice(wishes.findIndex(({ key }) => key === lastWish) + 1);
}

/** The latest wish for each message. */
export function wishesById(wishes: Wish[]): Map<string, Correction> {
  return new Map(wishes.flatMap(({ ids, correction }) => ids.map((id) => [id, correction] as const)));
}

export async function pendingWishes(
  dir: StateDir,
  ledger: Pick<LedgerData, 'lastWish'>,
): Promise<Map<string, Correction>> {
  return wishesById(await newWishes(dir, ledger));
}
