import { createScanner, findNodeAtLocation, type Node } from 'jsonc-parser';
import type { Source } from './problem.ts';
import type { Entry } from './schema.ts';

// These edits touch nothing else, where jsonc-parser's `modify` would lay the neighbours out anew and part them from
// their comments.

function styleOf(text: string): { newline: string; step: string } {
  return { newline: /\r\n?|\n/.exec(text)?.[0] ?? '\n', step: /^[ \t]+(?=["{])/m.exec(text)?.[0] ?? '  ' };
}

/** The text of a config with one more account. */
export function withAccount(source: Source, entry: Entry): string {
  const { text, tree } = source;
  const { newline, step } = styleOf(text);
  const indented = (lines: string[]): string[] => lines.map((line) => step + line);
  const members = Object.entries(entry).filter(([, value]) => value !== undefined);
  const account = [
    '{',
    ...indented(members.map(([key, value], at) => `"${key}": ${oneLine(value)}${at < members.length - 1 ? ',' : ''}`)),
    '}',
  ];
  const accounts = ['"accounts": [', ...indented(account), ']'];
  if (!tree) return [...(text.trim() ? [text.trimEnd()] : []), '{', ...indented(accounts), '}', ''].join(newline);
  const list = findNodeAtLocation(tree, ['accounts']);
  return withMember(source, list ?? tree, list ? account : accounts);
}

export function oneLine(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/\n */g, ' ');
}

/** Adds `lines` as the last member of a list or object, after any comments there. */
export function withMember({ text }: Source, parent: Node, lines: string[]): string {
  const { newline, step } = styleOf(text);
  const last = parent.children?.at(-1);
  const afterLast = last ? last.offset + last.length : parent.offset + 1;
  const closer = parent.offset + parent.length - 1;
  const trailingComma = commaBetween(text, afterLast, closer) !== undefined;

  const outer = indentAt(text, parent.offset);
  const ownLine = last && /[\r\n]/.test(text.slice(parent.offset, last.offset));
  const indent = ownLine ? indentAt(text, last.offset) : outer + step;
  const comments = text.slice(afterLast, closer).trimEnd();
  const beforeCloser = text.slice(afterLast + comments.length, closer);
  return [
    text.slice(0, afterLast),
    last && !trailingComma ? ',' : '',
    comments,
    ...lines.map((line) => newline + indent + line),
    trailingComma ? ',' : '',
    /[\r\n]/.test(beforeCloser) ? beforeCloser : newline + outer + beforeCloser,
    text.slice(closer),
  ].join('');
}

/** Drops a member of a list or object, with its comma. Comments outside it stay. */
export function withoutMember({ text }: Source, member: Node): string {
  const { parent } = member;
  if (!parent?.children) return text;
  const index = parent.children.indexOf(member);
  const [before, after] = [parent.children[index - 1], parent.children[index + 1]];
  const end = endOf(member);
  const own = commaBetween(text, end, after?.offset ?? endOf(parent) - 1);
  const earlier = own === undefined && before ? commaBetween(text, endOf(before), member.offset) : undefined;
  const without = (start: number, comma: number | undefined, stop?: number): string =>
    comma === undefined ? text.slice(start, stop) : text.slice(start, comma) + text.slice(comma + 1, stop);
  const [head, tail] = [without(0, earlier, member.offset), without(end, own)];
  const indent =
    head
      .slice(head.trimEnd().length)
      .split(/[\r\n]/)
      .at(-1) ?? '';
  const bare = head.slice(0, head.length - indent.length);
  const startsLine = /[\r\n]$/.test(bare);
  const restOfLine = /^[ \t]*(\r\n?|\n)/.exec(tail)?.[0];
  if (restOfLine && startsLine) return bare + tail.slice(restOfLine.length);
  return restOfLine || (!after && !startsLine) ? bare + tail : head + tail.replace(/^[ \t]+/, '');
}

export function withValue({ text }: Source, node: Node, value: unknown): string {
  return text.slice(0, node.offset) + oneLine(value) + text.slice(endOf(node));
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

/** Comments aside, only a comma can stand between two members. */
function commaBetween(text: string, start: number, end: number): number | undefined {
  const scanner = createScanner(text.slice(start, end), true);
  scanner.scan();
  return scanner.getTokenLength() > 0 ? start + scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? '';
}
