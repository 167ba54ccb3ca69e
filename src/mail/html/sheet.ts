import { ALL_SCREENS, screensOf } from './screens.ts';
import { Matcher, selectorsIn, specificityOf } from './selector.ts';
import { type Declarations, declarationsOf, plainCss } from './style.ts';
import { attributeOf, type Element } from './tree.ts';

export interface Rule {
  declarations: Declarations;
  screens: number;
  specificity: number;
}

interface Block {
  selectors: string;
  css: string;
  screens: number;
}

const VARIABLE = /(--[\w-]{1,80})\s*:([^;]*)/g;
const VARIABLE_USE = /var\(\s*(--[\w-]{1,80})\s*(?:,([^()]{0,80}))?\)/g;
const LONGEST_VARIABLE = 80;
const NO_RULES: Rule[] = [];

/** The style sheets of a document, as far as they can hide or show its text. */
export class Sheet {
  /** Those that match each element, weakest first. */
  readonly #rules = new Map<Element, Rule[]>();
  readonly #variables = new Map<string, string>();
  readonly #inline = new Map<string, Declarations | undefined>();
  readonly #matcher: Matcher;

  /** `length` is that of the document, which bounds the work. */
  constructor(elements: Element[], length: number) {
    this.#matcher = new Matcher(elements, length);
    const blocks = elements.filter(({ name }) => name === 'style').flatMap(blocksOf);
    for (const { selectors, css, screens } of blocks) {
      if (screens === ALL_SCREENS && /^(?::root|html|body|\*)$/.test(selectors)) defineIn(this.#variables, css);
    }
    for (const block of blocks) this.#apply(block);
    // The sort is stable, so of two as specific the later wins.
    for (const rules of this.#rules.values()) rules.sort((a, b) => a.specificity - b.specificity);
  }

  /** The rules were so costly to apply that some were not. */
  get overworked(): boolean {
    return this.#matcher.overworked;
  }

  inlineOf(element: Element): Declarations | undefined {
    const css = attributeOf(element, 'style');
    if (!css) return undefined;
    if (!this.#inline.has(css)) this.#inline.set(css, declarationsOf(this.#resolved(plainCss(css))));
    return this.#inline.get(css);
  }

  rulesFor(element: Element): Rule[] {
    return this.#rules.get(element) ?? NO_RULES;
  }

  #apply({ selectors, css, screens }: Block): void {
    // Most rules of a template are for elements that this message does not have.
    const possible = selectorsIn(selectors).filter((selector) => this.#matcher.mayMatch(selector));
    const declarations = possible.length > 0 ? declarationsOf(this.#resolved(css)) : undefined;
    if (!declarations) return;
    for (const selector of possible) {
      const rule = { declarations, screens, specificity: specificityOf(selector) };
      for (const element of this.#matcher.select(selector)) {
        const rules = this.#rules.get(element);
        if (rules) rules.push(rule);
        else this.#rules.set(element, [rule]);
      }
    }
  }

  /** Puts in the variables of the whole page and of this block. */
  #resolved(css: string): string {
    if (!css.includes('var(')) return css;
    const own = defineIn(new Map(), css);
    return css.replace(
      VARIABLE_USE,
      (use, name, fallback) => own.get(name) ?? this.#variables.get(name) ?? fallback ?? use,
    );
  }
}

function defineIn(variables: Map<string, string>, css: string): Map<string, string> {
  for (const [, name = '', value = ''] of css.matchAll(VARIABLE)) variables.set(name, value.slice(0, LONGEST_VARIABLE));
  return variables;
}

/** The rules of a `style` element, each with the screens on which it applies. */
function blocksOf(element: Element): Block[] {
  if (element.parent?.name === 'template' || !/^(?:text\/css)?$/i.test(attributeOf(element, 'type') ?? '')) return [];
  const source = element.children.filter((child) => typeof child === 'string').join('');
  const css = `${plainCss(source).replace(/<!--|-->/g, ' ')}}`;
  const blocks: Block[] = [];
  const open: Block[] = [];
  const outermost = screensOf(attributeOf(element, 'media') ?? '');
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
  if (/^@media/i.test(prelude)) return screensOf(prelude.slice('@media'.length));
  return /^@(?!layer|supports\s*\()/i.test(prelude) ? 0 : ALL_SCREENS;
}
