import { FIELD_VALUE, fieldOf, unfolded } from './header.ts';

/** An `Authentication-Results` field. Whether the owner's server or the sender wrote it is for `senders` to say. */
export interface AuthField {
  /** Unfolded, and not parsed. */
  value: string;
  /** How many `Received` fields stand above it. */
  hop: number;
}

const TRACE = new RegExp(`(?:^|\\n)(?:received[ \\t]*:|authentication-results${FIELD_VALUE})`, 'gi');
const MAX_FIELDS = 16;
const MAX_LENGTH = 3072;
const CLAUSE_LENGTH = 160;
const CLAUSES_OF_A_KIND = 2;

/** The `Authentication-Results` fields, topmost first, the number of `Received` fields, and who wrote the topmost. */
export function traceOf(header: string): { authResults: AuthField[]; hops: number; receivedBy: string } {
  const fields: AuthField[] = [];
  let hops = 0;
  let length = 0;
  for (const [, value] of header.matchAll(TRACE)) {
    if (value === undefined) hops++;
    else fields.push({ value: unfolded(value), hop: hops });
    length += value?.length ?? 0;
  }
  const authResults = fields.length > MAX_FIELDS || length > MAX_LENGTH ? condensed(fields) : fields;
  return { authResults, hops, receivedBy: receiverOf(fieldOf(header, 'Received') ?? '') };
}

/** The name after `from` is the sender's to choose, so it is passed over even if it is `by`. */
function receiverOf(received: string): string {
  const clauses = withoutComments(received.replace(/^from [^ ]+/i, ''));
  return /(?:^| )by +([\w.:-]{1,128})/i.exec(clauses)?.[1]?.toLowerCase() ?? '';
}

/**
 * A sender can swell the server's own report, with many signatures or a long address, so cutting off its end could
 * lose `dmarc=fail`. This drops comments and repeats of a result instead, and only then the lowest fields.
 */
function condensed(fields: AuthField[]): AuthField[] {
  const kept: AuthField[] = [];
  const counts = new Map<string, number>();
  let room = MAX_LENGTH;
  for (const { value, hop } of fields) {
    const clauses = withoutComments(value)
      .split(';')
      .map((clause) => clause.trim());
    // Microsoft's servers give no id.
    const id = clauses[0]?.includes('=') ? [] : clauses.splice(0, 1);
    const results = clauses.filter((clause) => {
      const kind = `${hop} ${id} ${/^[^=]*= ?\w*/.exec(clause)?.[0]}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return (counts.get(kind) ?? 0) <= CLAUSES_OF_A_KIND;
    });
    if (results.length === 0) continue;
    const short = [...id, ...results].map(shortened).join('; ');
    room -= short.length;
    if (room < 0 || kept.length === MAX_FIELDS) break;
    kept.push({ value: short, hop });
  }
  return kept;
}

/** Drops whole words, since a domain that is cut short is another domain. */
function shortened(clause: string): string {
  const short = clause.replace(/(?<==)[^ @=]{32,}@/g, '@');
  return short.length <= CLAUSE_LENGTH ? short : short.slice(0, Math.max(short.lastIndexOf(' ', CLAUSE_LENGTH), 0));
}

/** Without comments, which nest, and with nothing in a quoted string that could pass for syntax (RFC 5322, 3.2). */
export function withoutComments(value: string): string {
  let text = '';
  let depth = 0;
  let quoted = false;
  for (const [token] of value.matchAll(/\\.|[()"]|[^\\()"]+/g)) {
    if (token === '"' && depth === 0) quoted = !quoted;
    else if (quoted) text += token.replace(/[^\w.@+-]/g, '_');
    else if (token === '(') text += depth++ === 0 ? ' ' : '';
    else if (token === ')') depth = Math.max(depth - 1, 0);
    else if (depth === 0) text += token;
  }
  return text;
}
