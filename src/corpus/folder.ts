import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface FolderItem {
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
export function itemsOf(folder: string): FolderItem[] {
  const items = list(folder);
  const boxes = ['cur', 'new'].map((name) => join(folder, name));
  const isMaildir = boxes.every((box) => items.some(({ path, kind }) => path === box && kind === 'folder'));
  if (!isMaildir) return items;
  return boxes
    .flatMap(list)
    .filter(({ path, kind }) => kind === 'file' && !TRASHED.test(path))
    .map(({ path }) => ({ path, kind: 'message' }));
}

function list(folder: string): FolderItem[] {
  const items: FolderItem[] = [];
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) items.push({ path, kind: 'folder' });
    else if (entry.isFile() || (entry.isSymbolicLink() && !leadsAway(path))) items.push({ path, kind: 'file' });
  }
  return items.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A link to a folder can go round in a circle. A broken link is kept, to be reported when it is read. */
function leadsAway(link: string): boolean {
  try {
    return !statSync(link).isFile();
  } catch {
    return false;
  }
}
