import { rm } from 'node:fs/promises';

/**
 * A server's processes outlive their connections, and their master, by a moment in which they still write. Unlike
 * `rmSync`, `rm` lists the folder afresh on each retry.
 */
export const removeTree = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 15, retryDelay: 50 });
