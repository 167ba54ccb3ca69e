import type { Entry } from '../ledger/format.ts';
import type { Pass } from './pass.ts';
import { stillThere } from './presence.ts';

/** The moves that the owner asked for and that can still be made. The others are given up. */
export async function openErrands(pass: Pass): Promise<Entry[]> {
  const asked = pass.ledger.where((entry) => entry.errand);
  const present = await stillThere(pass, asked);
  for (const entry of asked) {
    if (present.has(entry) && pass.ledger.cursorOf(entry.errand?.to ?? '')) continue;
    Object.assign(entry, { errand: undefined, judgement: undefined });
  }
  return asked.filter((entry) => entry.errand);
}
