import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import { advice, Failure } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import { oneLine, withMember, withoutMember, withValue } from './edit.ts';
import type { Source } from './problem.ts';
import { accountSchema } from './schema.ts';
import { parseSource } from './syntax.ts';

export type ListName = 'allow' | 'block';

/** Where a list stands in the config: in `defaults`, or in the account with this index. */
export type Scope = 'defaults' | number;

const MAX_ONE_LINE = 80;
const HOST = /^[\p{L}\p{M}\p{N}_-]+(?:\.[\p{L}\p{M}\p{N}_-]+)*$/u;

/** What somebody typed, as an entry of a list. On a command line a bare domain can mean nothing else. */
export function entryOf(typed: string): string {
  const withAt = typed.includes('.') && HOST.test(typed.trim()) ? `@${typed.trim()}` : typed;
  const entry = accountSchema.safeParse({ block: [withAt] }).data?.block?.[0];
  if (entry && printable(entry) === entry && HOST.test(entry.slice(entry.indexOf('@') + 1))) return entry;
  throw new Failure('usage', {
    code: 'not-a-sender',
    cause: `"${printable(typed)}" is neither an address nor a domain`,
    remedy: advice`Write it as ann@example.org or @example.org`,
  });
}

function nodeAt({ tree }: Source, scope: Scope, ...below: string[]): Node | undefined {
  return tree && findNodeAtLocation(tree, [...(scope === 'defaults' ? [scope] : ['accounts', scope]), ...below]);
}

/** The entries of one list as the config means them, whatever their spelling there. */
export function entriesIn(source: Source, scope: Scope, list: ListName): string[] {
  const written = nodeAt(source, scope, list)?.children?.map(({ value }) => value) ?? [];
  return accountSchema.parse({ [list]: written })[list] ?? [];
}

/** A list on one line stays on it while it is short, and then gets a line for each entry. */
function withLastEntry(source: Source, scope: Scope, list: ListName, entries: Node, entry: string): Source {
  const written = source.text.slice(entries.offset, entries.offset + entries.length);
  const edited = (text: string): Source => parseSource(source.file, text);
  if (/[\r\n]|\/\*/.test(written)) return edited(withMember(source, entries, [oneLine(entry)]));
  const values: string[] = [...getNodeValue(entries), entry];
  if (oneLine(values).length <= MAX_ONE_LINE) return edited(withValue(source, entries, values));
  return values.reduce(
    (before, value) => edited(withMember(before, nodeAt(before, scope, list) ?? entries, [oneLine(value)])),
    edited(withValue(source, entries, [])),
  );
}

/** Makes `defaults` and the list too, if they are missing. */
export function withEntry(source: Source, scope: Scope, list: ListName, entry: string): Source {
  const [entries, owner] = [nodeAt(source, scope, list), nodeAt(source, scope)];
  if (entries) return withLastEntry(source, scope, list, entries, entry);
  const parent = owner ?? source.tree;
  if (!parent) return source;
  const text = withMember(source, parent, [owner ? `"${list}": []` : '"defaults": {}']);
  return withEntry(parseSource(source.file, text), scope, list, entry);
}

/** Drops the entries that `matches` picks. */
export function withoutEntries(
  source: Source,
  scope: Scope,
  list: ListName,
  matches: (entry: string) => boolean,
): Source {
  const node = nodeAt(source, scope, list)?.children?.[entriesIn(source, scope, list).findIndex(matches)];
  return node ? withoutEntries(parseSource(source.file, withoutMember(source, node)), scope, list, matches) : source;
}
