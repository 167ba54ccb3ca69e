/** What is fetched of a message at first, and all that its identity depends on. */
export const PREFIX_BYTES = 72 * 1024;

/** No more of any message is ever read, from a server or a file. */
export const MAX_BYTES = 512 * 1024;

/** How many messages a caller should keep in `parseMessage` at once to get its full speed. */
export const READ_AHEAD = 256;
