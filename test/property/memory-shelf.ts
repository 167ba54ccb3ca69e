import type { Shelf } from '../../src/store/shelf.ts';

/** A state folder in a map. */
export function memoryShelf(files: Map<string, string>): Shelf {
  return {
    pathOf: (name) => name,
    read: async (name) => files.get(name),
    write: async (name, text) => void files.set(name, text),
    remove: async (name) => void files.delete(name),
    stamp: async (name) => files.get(name) ?? '',
  };
}
