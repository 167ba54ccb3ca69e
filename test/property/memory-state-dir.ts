import type { StateDir } from '../../src/store/state-dir.ts';

/** A state folder in a map. */
export function memoryStateDir(files: Map<string, string>): StateDir {
  return {
    pathOf: (name) => name,
    read: async (name) => files.get(name),
    write: async (name, text) => void files.set(name, text),
    remove: async (name) => void files.delete(name),
    stamp: async (name) => files.get(name) ?? '',
  };
}
