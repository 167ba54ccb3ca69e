import { getNodePath, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Problem, refusal, type Source } from './problem.ts';

const BACKSLASH = 'a backslash in quotes must be doubled: \\\\';

// The text itself is never shown: the line may hold a password.
const MISTAKES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'keys and text need straight double quotes (") around them, and comments start with //',
  PropertyNameExpected: 'a key in double quotes is expected here',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing after a key',
  CommaExpected: 'a comma is missing before this, or a quote inside text is not written as \\"',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the end: the whole file must be one { … }',
  UnexpectedEndOfComment: 'a comment is not closed with */',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: BACKSLASH,
  InvalidUnicode: BACKSLASH,
  InvalidCharacter: 'a tab or other control character stands inside quotes',
};

/** Parses JSON that may have comments and trailing commas. A file with nothing in it has no tree. */
export function parseSource(file: string, text: string): Source {
  try {
    return parseStrictly(file, text);
  } catch (error) {
    throw error instanceof RangeError ? refusal({ file, text }, [{ path: [], words: 'nested too deeply' }]) : error;
  }
}

function parseStrictly(file: string, text: string): Source {
  const errors: ParseError[] = [];
  const source = { file, text, tree: parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) };
  const [first] = errors;
  if (first) {
    const words = `not valid JSON: ${MISTAKES[printParseErrorCode(first.error)] ?? 'a number is malformed'}`;
    throw refusal(source, [{ path: [], offset: first.offset, words }]);
  }
  const repeated = source.tree ? repeatedKeys(source.tree) : [];
  if (repeated.length > 0) throw refusal(source, repeated);
  return source;
}

/** JSON lets the last one win, which would silently drop an account or a list. */
function repeatedKeys({ type, children = [] }: Node): Problem[] {
  const seen = new Set<unknown>();
  return children.flatMap((child) => {
    const [key, value] = (type === 'object' && child.children) || [];
    if (!key || !value) return repeatedKeys(child);
    if (seen.has(key.value))
      return [{ path: getNodePath(value), offset: key.offset, words: 'is given twice: keep one' }];
    seen.add(key.value);
    return repeatedKeys(value);
  });
}
