import { findNodeAtLocation, type Node } from 'jsonc-parser';
import { advice, Failure } from '../base/failure.ts';
import { printable } from '../base/printable.ts';
import { oneLine, withMember, withoutMember } from './edit.ts';
import type { Source } from './problem.ts';
import { accountSchema } from './schema.ts';
import { parseSource } from './syntax.ts';

export type ListName = 'allow' | 'block';

/** Where a list stands in the config: in `defaults`, or in the account with this index. */
export type Scope = 'defaults' | number;

/** What somebody typed, as an entry of a list. On a command line a bare domain can mean nothing else. */
export function entryOf(typed: string): string {
  const withAt = /^[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)+$/u.test(typed.trim()) ? `@${typed.trim()}` : typed;
  const entry = accountSchema.safeParse({ block: [withAt] }).data?.block?.[0];
  if (entry && printable(entry) === entry) return entry;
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

export function withEntry(source: Source, scope: Scope, list: ListName, entry: string): Source {
  const [entries, owner] = [nodeAt(source, scope, list), nodeAt(source, scope)];
  const member = `"${list}": ${oneLine([entry])}`;
  const [parent, line] = entries
    ? [entries, oneLine(entry)]
    : owner
      ? [owner, member]
      : [source.tree, `"defaults": { ${member} }`];
  return parent ? parseSource(source.file, withMember(source, parent, [line])) : source;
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
