import { counted } from '../base/counted.ts';
import type { Writer } from '../imap/mailbox.ts';
import type { Entry } from '../ledger/format.ts';
import { attentionOf, KEYWORD } from './flags.ts';
import type { Pass } from './pass.ts';
import { stillThere } from './presence.ts';
import { addProblem } from './report.ts';

/** The original is all that the owner sees until it is removed. If they have touched it, they mean to keep it. */
async function spareTouched(pass: Pass, entries: Entry[]): Promise<void> {
  const unasked = entries.filter(({ leftover }) => !leftover?.asked);
  for (const [entry, flags] of await stillThere(pass, unasked, ({ leftover }) => leftover)) {
    if (!attentionOf(flags) || !entry.leftover) continue;
    const { folder, uid } = entry.leftover;
    if (entry.errand?.cause === 'rescued') entry.lesson = 'rescued';
    Object.assign(entry, { side: 'kept', pinned: true, folder, uid });
    Object.assign(entry, { leftover: undefined, errand: undefined, judgement: undefined });
  }
}

/** Removes each original that a copy left behind, if that copy is still there. */
export async function removeLeftovers(pass: Pass, writer: Writer): Promise<void> {
  const owed = pass.ledger.where((entry) => entry.leftover);
  const apart = owed.filter(({ leftover, folder, uid }) => leftover?.folder !== folder || leftover.uid !== uid);
  const copied = [...(await stillThere(pass, apart)).keys()];
  await spareTouched(pass, copied);
  const refused = new Set<Entry>();
  for (const { at, byUid } of pass.ledger.byFolder(copied, (entry) => entry.leftover)) {
    const refusal = await writer.remove(at, [...byUid.keys()]);
    if (!refusal) continue;
    for (const entry of byUid.values()) refused.add(entry);
    const what = `${counted(byUid.size, 'message')} out of ${at.folder}`;
    addProblem(pass.report, `the server copied ${what} but kept the originals (${refusal})`);
  }
  for (const entry of owed) if (!refused.has(entry)) entry.leftover = undefined;
}

/** The keyword lets a rescue outlive the state folder. */
export async function markRescues({ ledger }: Pass, writer: Writer): Promise<void> {
  const owed = ledger.where((entry) => entry.unmarked && entry.uid);
  for (const { at, byUid } of ledger.byFolder(owed, (entry) => entry)) {
    await writer.addKeyword(at, [...byUid.keys()], KEYWORD);
  }
  for (const entry of owed) entry.unmarked = undefined;
}
