import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface Entry {
  path: string;
  /** A Maildir's file holds exactly one message. Any other file may hold one, many or none. */
  kind: 'folder' | 'message' | 'file';
}

/** The `T` flag in a Maildir name: deleted, and waiting to be expunged. */
const TRASHED = /[:;!]2,[A-Z]*T/;

/**
 * What to read in a folder, in order of name. Of a Maildir that is its own mail alone: its Junk folder often lies
 * inside it, and must not be learnt along with the inbox.
 */
export function entriesOf(folder: string): Entry[] {
  const entries = list(folder);
  const boxes = ['cur', 'new'].map((name) => join(folder, name));
  const isMaildir = boxes.every((box) => entries.some(({ path, kind }) => path === box && kind === 'folder'));
  if (!isMaildir) return entries;
  return boxes
    .flatMap(list)
    .filter(({ path, kind }) => kind === 'file' && !TRASHED.test(path))
    .map(({ path }) => ({ path, kind: 'message' }));
}

function list(folder: string): Entry[] {
  const entries: Entry[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) entries.push({ path, kind: 'folder' });
    else if (entry.isFile() || (entry.isSymbolicLink() && !leadsAway(path))) entries.push({ path, kind: 'file' });
  }
  return entries.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A link to a folder can go round in a circle. A broken link is kept, to be reported when it is read. */
function leadsAway(link: string): boolean {
  try {
    return !statSync(link).isFile();
  } catch {
    return false;
  }
}
