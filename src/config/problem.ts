import { findNodeAtLocation, type JSONPath, type Node } from 'jsonc-parser';
import { Failure } from '../base/failure.ts';
import { printable } from '../base/printable.ts';

const MAX_SHOWN = 10;

/** Something wrong at one place in the config. `words` end a sentence that starts with the key. */
export interface Problem {
  path: JSONPath;
  words: string;
  /** Where in the text, if the path does not say. */
  offset?: number;
}

export interface Source {
  file: string;
  text: string;
  tree?: Node;
}

/** One line for each problem, naming the file, the line, the account and the key. */
export function refusal(source: Source, problems: Problem[]): Failure {
  const lines = problems.slice(0, MAX_SHOWN).map(({ path, words, offset = offsetOf(source.tree, path) }) => {
    const line = source.text.slice(0, offset).split(/\r\n?|\n/).length;
    return printable(`${source.file}:${line}: ${subjectOf(source.tree, path)}${words}`);
  });
  if (problems.length > MAX_SHOWN) lines.push(`and ${problems.length - MAX_SHOWN} more`);
  return new Failure('usage', { code: 'bad-config', cause: lines.join('\n') });
}

function offsetOf(tree: Node | undefined, path: JSONPath): number {
  if (!tree) return 0;
  return findNodeAtLocation(tree, path)?.offset ?? offsetOf(tree, path.slice(0, -1));
}

function subjectOf(tree: Node | undefined, path: JSONPath): string {
  const [top, index, ...inside] = path;
  if (!tree || top !== 'accounts' || typeof index !== 'number') return keyOf(path);
  const name = ['name', 'user']
    .map((key): unknown => findNodeAtLocation(tree, [top, index, key])?.value)
    .find((value) => typeof value === 'string' && value.trim() !== '');
  const account = name ? `account "${name}"` : `account ${index + 1}`;
  return inside.length > 0 ? `${account}: ${keyOf(inside)}` : `${account} `;
}

function keyOf(path: JSONPath): string {
  const last = path.at(-1);
  if (last === undefined) return '';
  // A strange key inside a secret may be the secret.
  if (isInSecret(path.slice(0, -1)) && !/^(env|file|command)$/.test(String(last))) {
    return `a key in ${keyOf(path.slice(0, -1))}`;
  }
  return typeof last === 'number' ? `item ${last + 1} of ${keyOf(path.slice(0, -1))}` : `"${path.join('.')}" `;
}

export function isInSecret(path: JSONPath): boolean {
  return path.includes('password') || path.includes('clientSecret');
}
