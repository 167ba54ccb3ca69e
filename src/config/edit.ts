import { createScanner, findNodeAtLocation, type Node } from 'jsonc-parser';
import type { Source } from './problem.ts';
import type { Entry } from './schema.ts';

/**
 * The text of a config with one more account. It only inserts, where jsonc-parser's `modify` would lay the
 * neighbouring account out anew and part it from its comment.
 */
export function withAccount({ text, tree }: Source, entry: Entry): string {
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const step = /^[ \t]+(?=["{])/m.exec(text)?.[0] ?? '  ';
  const indented = (lines: string[]) => lines.map((line) => step + line);
  const members = Object.entries(entry).filter(([, value]) => value !== undefined);
  const account = [
    '{',
    ...indented(members.map(([key, value], at) => `"${key}": ${oneLine(value)}${at < members.length - 1 ? ',' : ''}`)),
    '}',
  ];
  const accounts = ['"accounts": [', ...indented(account), ']'];
  if (!tree) return [...(text.trim() ? [text.trimEnd()] : []), '{', ...indented(accounts), '}', ''].join(newline);
  const list = findNodeAtLocation(tree, ['accounts']);
  return append(text, list ?? tree, list ? account : accounts, { newline, step });
}

function oneLine(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/\n */g, ' ');
}

/** Adds `lines` as the last member of a list or object, after any comments there. */
function append(text: string, parent: Node, lines: string[], style: { newline: string; step: string }): string {
  const { newline, step } = style;
  const last = parent.children?.at(-1);
  const afterLast = last ? last.offset + last.length : parent.offset + 1;
  const closer = parent.offset + parent.length - 1;
  // Comments aside, only a comma can stand here.
  const scanner = createScanner(text.slice(afterLast, closer), true);
  scanner.scan();
  const trailingComma = scanner.getTokenLength() > 0;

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

function indentAt(text: string, offset: number): string {
  const start = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? '';
}
