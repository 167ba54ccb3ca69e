/** Quotes text, if it needs it, so that a shell takes it as one word and runs none of it. */
export function shellWord(text: string): string {
  return /^[\w@+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
