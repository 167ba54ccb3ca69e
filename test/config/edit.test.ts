import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withAccount, withoutMember } from '../../src/config/edit.ts';
import { parseSource } from '../../src/config/syntax.ts';

const BOB = { user: 'bob', password: { file: 'pw' } };
const added = (text) => withAccount(parseSource('accounts.json', text), BOB);

test("a new account follows the last one and its comment, in the file's own indentation and line ends", () => {
  const file = (...lines) => ['{', '\t"accounts": [', ...lines, '\t]', '}', ''].join('\r\n');
  expect(added(file('\t\t{"user":"ann"} // mine'))).toBe(
    file('\t\t{"user":"ann"}, // mine', '\t\t{', '\t\t\t"user": "bob",', '\t\t\t"password": { "file": "pw" }', '\t\t}'),
  );
});

test.for(['', '// later', '{}', '{ "defaults": {} }', '{ "accounts": [] }'])('%j gains a first account', (text) => {
  expect(parse(added(text))).toEqual({ ...parse(text), accounts: [BOB] });
});

test('whatever the layout, every character stays in its order and the account is added last', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' // a, b ]\n', '/* , */');
  const tokens = fc.constantFrom(
    '{ "accounts" : [ ] }',
    '{ "accounts" : [ {} , ] , }',
    '{ "accounts" : [ {} , {} ] }',
    '{ "a" : 1 , }',
  );
  const property = fc.property(tokens, fc.array(gap, { minLength: 12, maxLength: 12 }), (spaced, gaps) => {
    const text = spaced
      .split(' ')
      .map((token, at) => token + gaps[at])
      .join('');
    const result = added(text);
    expect(() => parseSource('accounts.json', result)).not.toThrow();
    expect(parse(result).accounts).toEqual([...(parse(text).accounts ?? []), BOB]);
    expect([...result].reduce((kept, character) => kept + Number(character === text[kept]), 0)).toBe(text.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.for([
  ['["a", "b", "c"]', 0, '["b", "c"]'],
  ['["a", "b", "c"]', 1, '["a", "c"]'],
  ['["a", "b", "c"]', 2, '["a", "b"]'],
  ['["a"]', 0, '[]'],
  ['[\r\n  "a",\r\n  "b"\r\n]', 1, '[\r\n  "a"\r\n]'],
  ['[\n  // one, two\n  "a", // first\n  "b",\n]', 1, '[\n  // one, two\n  "a", // first\n]'],
  ['[\n  "a" /* , */ , // first\n  "b"\n]', 0, '[\n  /* , */  // first\n  "b"\n]'],
  ['[ "a", // first\n  "b" ]', 1, '[ "a" // first\n  ]'],
])('%j without its member %i is %j', ([text, index, wanted]) => {
  const source = parseSource('accounts.json', text);
  expect(withoutMember(source, source.tree.children[index])).toBe(wanted);
});
