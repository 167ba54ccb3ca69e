import { remembered } from '../remembered.ts';
import { PROPERTIES } from './properties.ts';
import { ALL_SCREENS, screensOf } from './screens.ts';
import type { Declaration } from './style.ts';

/** A rule as it is written, and the screens on which it applies. */
export interface Block {
  selectors: string;
  css: string;
  screens: number;
}

/** Comments, strings, addresses and escapes, in which nothing is syntax. */
const OPAQUE =
  /\/\*[\s\S]*?(?:\*\/|$)|"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\[\s\S]|[^'\\\n])*'?|url\([^)"']*\)?|\\(?:[\da-f]{1,6}\s?|[\s\S])/gi;
const LONGEST_VALUE = 200;

/** CSS without comments, in which `;`, `{` and `}` are always syntax. Escaped letters are spelt out. */
export function plainCss(css: string): string {
  return css.replace(OPAQUE, (token) => {
    if (token.startsWith('/*')) return ' ';
    if (!token.startsWith('\\')) return token.replace(/[;{}]/g, '_');
    const code = /^\\[\da-f]/i.test(token) ? Number.parseInt(token.slice(1), 16) : token.charCodeAt(1);
    const character = String.fromCharCode(code);
    return /[a-z-]/i.test(character) ? character : `\\${code.toString(16)} `;
  });
}

const declarationOf = remembered((written): Declaration | null => {
  const colon = written.indexOf(':');
  const read = PROPERTIES.get(written.slice(0, colon).trim().toLowerCase());
  if (!read) return null;
  const [value = '', priority] = written
    .slice(colon + 1)
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .split('!', 2);
  const important = priority?.trim() === 'important';
  const given = Object.entries(read(value.trim().slice(0, LONGEST_VALUE))).filter(([, each]) => each !== undefined);
  if (given.length === 0 || (priority !== undefined && !important)) return null;
  return { changes: given.map(([field, value]) => ({ field, value })), important };
});

/** Those that can hide or show text, in `plainCss`. */
export function declarationsIn(css: string): Declaration[] {
  const found: Declaration[] = [];
  for (const written of css.split(';')) {
    const declaration = declarationOf(written);
    if (declaration) found.push(declaration);
  }
  return found;
}

/** The rules of a style sheet that is for these screens. */
export function blocksIn(sheet: string, outermost: number): Block[] {
  const css = `${plainCss(sheet).replace(/<!--|-->/g, ' ')}}`;
  const blocks: Block[] = [];
  const open: Block[] = [];
  for (const [, text = '', brace] of css.matchAll(/([^{}]*)([{}])/g)) {
    if (brace === '}') {
      const block = open.pop();
      if (block?.screens && block.selectors && !block.selectors.startsWith('@')) blocks.push({ ...block, css: text });
      continue;
    }
    const selectors = text.slice(text.lastIndexOf(';') + 1).trim();
    const outer = open.at(-1);
    const nested = outer !== undefined && !outer.selectors.startsWith('@');
    open.push({ selectors, css: '', screens: nested ? 0 : (outer?.screens ?? outermost) & screensUnder(selectors) });
  }
  return blocks;
}

function screensUnder(prelude: string): number {
  if (!prelude.startsWith('@') || /^@layer/i.test(prelude)) return ALL_SCREENS;
  const supported = /^@supports\s*\(([^()]*)/i.exec(prelude)?.[1];
  if (supported) return declarationOf(supported) ? ALL_SCREENS : 0;
  return /^@media/i.test(prelude) ? screensOf(prelude.slice('@media'.length)) : 0;
}
