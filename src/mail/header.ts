export const LF = 0x0a;
export const CR = 0x0d;

/** Splits at the first empty line. Without one, `body` is undefined: the header may go on past these bytes. */
export function splitHeader(raw: Buffer): { header: string; body: Buffer | undefined } {
  let line = 0;
  do {
    const end = raw[line] === CR ? line + 1 : line;
    if (raw[end] === LF) return { header: raw.toString('latin1', 0, line), body: raw.subarray(end + 1) };
    line = raw.indexOf(LF, line) + 1;
  } while (line > 0);
  return { header: raw.toString('latin1'), body: undefined };
}

/** What follows a field's name. It captures the value, still folded. */
export const FIELD_VALUE = '[ \\t]*:([^\\n]*(?:\\n[ \\t][^\\n]*)*)';

const patterns = new Map<string, RegExp>();

/** Ready to search from the start. */
function patternOf(name: string): RegExp {
  // Only LF starts a line: with the `m` flag, a sender's stray CR would too.
  const pattern = patterns.get(name) ?? new RegExp(`(?:^|\\n)${name}${FIELD_VALUE}`, 'gi');
  patterns.set(name, pattern);
  pattern.lastIndex = 0;
  return pattern;
}

/** The topmost field of that name, unfolded and with white space collapsed, but not decoded. */
export function fieldOf(header: string, name: string): string | undefined {
  const value = patternOf(name).exec(header)?.[1];
  return value === undefined ? value : unfolded(value);
}

/** Every field of that name, topmost first. */
export function fieldsOf(header: string, name: string): string[] {
  return Array.from(header.matchAll(patternOf(name)), ([, value = '']) => unfolded(value));
}

export function unfolded(value: string): string {
  // A lone blank is left alone: replacing each would cost more than all the rest.
  return value.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, ' ').trim();
}

const LINE_LENGTH = 256;
const PADDING = /([\s\u2800\p{Default_Ignorable_Code_Point}]{8})[\s\u2800\p{Default_Ignorable_Code_Point}]+/gu;

/** The start of a decoded subject or name. Padding cannot push out its words. */
export function oneLine(text: string): string {
  return text.replace(PADDING, '$1').slice(0, LINE_LENGTH);
}
