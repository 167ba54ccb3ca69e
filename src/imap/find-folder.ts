import type { Folder } from './mailbox.ts';

/** People write folder names in any case, with `/`, and with or without the namespace. */
export function findFolder(listing: Folder[], name: string): Folder | undefined {
  const key = (text: string): string => text.normalize().toLowerCase();
  return (
    listing.find(({ path }) => path === name) ??
    listing.find(({ path, parts }) => key(path) === key(name) || key(parts.join('/')) === key(name))
  );
}
