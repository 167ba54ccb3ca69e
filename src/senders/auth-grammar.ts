import { withoutComments } from '../mail/auth-results.ts';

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

const PAIR = /([\w.-]+)(?:\/\d+)?=(\S*)/y;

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
  const clauses = withoutComments(value.toLowerCase())
    .split(';')
    .map((clause) => clause.replace(/\s+/g, ' ').trim());
  const id = clauses[0]?.includes('=') ? '' : (clauses.shift()?.split(' ')[0] ?? '');
  const results = clauses.flatMap((clause) => {
    const [first, ...properties] = pairsOf(clause);
    return first ? [{ method: first[0], result: first[1], properties: new Map(properties.reverse()) }] : [];
  });
  return { id, results };
}
