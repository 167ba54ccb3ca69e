/** One result in an `Authentication-Results` field, such as `dkim=pass header.d=example.org`. All is in lower case. */
export interface AuthResult {
  method: string;
  result: string;
  properties: Map<string, string>;
}

export interface AuthReport {
  /** The name under which the server reports. Microsoft's give none. */
  id: string;
  results: AuthResult[];
}

const TOKEN = /\\.|[()";]|[^\\()";]+/g;
const PAIR = /([\w.-]+)(?:\/\d+)?=(\S*)/y;

/** The parts between semicolons, without comments, and with nothing in a quoted string that could pass for syntax. */
function clausesOf(value: string): string[] {
  const clauses: string[] = [];
  let clause = '';
  let depth = 0;
  let quoted = false;
  for (const [token] of value.matchAll(TOKEN)) {
    if (token === '"' && depth === 0) quoted = !quoted;
    else if (quoted) clause += token.replace(/[\s;=()\\]/g, '_');
    else if (token === '(') depth++;
    else if (token === ')') {
      depth = Math.max(depth - 1, 0);
      if (depth === 0) clause += ' ';
    } else if (depth > 0) continue;
    else if (token === ';') {
      clauses.push(clause);
      clause = '';
    } else clause += token;
  }
  return [...clauses, clause].map((text) => text.replace(/\s+/g, ' ').trim());
}

/** `name=value`, in order. The grammar allows blanks around the `=`, and around the dot or slash in a name. */
function pairsOf(clause: string): [string, string][] {
  const tight = clause
    .replace(/\b(header|smtp) ?\. ?/g, '$1.')
    .replace(/ ?\/ ?(?=\d+ ?=)/, '/')
    .replace(/ =/g, '=')
    // An empty value is not followed by its value, but by the next name.
    .replace(/= (?![\w.-]+=)/g, '=');
  return tight.split(' ').flatMap((word): [string, string][] => {
    PAIR.lastIndex = 0;
    const [, name, value = ''] = PAIR.exec(word) ?? [];
    return name ? [[name, value]] : [];
  });
}

/** Reads the value of an `Authentication-Results` field (RFC 8601, section 2.2). What is no result is passed over. */
export function parseAuthResults(value: string): AuthReport {
  const clauses = clausesOf(value.toLowerCase());
  const id = clauses[0]?.includes('=') ? '' : (clauses.shift()?.split(' ')[0] ?? '');
  const results = clauses.flatMap((clause) => {
    const [first, ...properties] = pairsOf(clause);
    return first ? [{ method: first[0], result: first[1], properties: new Map(properties.reverse()) }] : [];
  });
  return { id, results };
}
