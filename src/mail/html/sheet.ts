import { type Block, blocksIn, declarationsIn, plainCss } from './css.ts';
import type { Element } from './element.ts';
import { RuleSet } from './rule-set.ts';
import { ALL_SCREENS, screensOf } from './screens.ts';
import { Matcher, selectorsIn } from './selector.ts';
import type { Declaration } from './style.ts';

const VARIABLE = /(--[\w-]{1,80})\s*:([^;]{0,80})/g;
const VARIABLE_USE = /var\(\s*(--[\w-]{1,80})\s*(?:,([^()]{0,80}))?\)/g;
const WHOLE_PAGE = new Set([':root', 'html', 'body', '*']);
const NONE: Declaration[] = [];

/** The CSS of a document, as far as it can hide or show its text. */
export class Sheet {
  /** Without a doctype, a table does not inherit the size of its font. */
  readonly quirks: boolean;
  readonly noRules = new RuleSet();
  readonly #variables = new Map<string, string>();
  readonly #inline = new Map<string, Declaration[]>();
  readonly #matcher: Matcher;

  /** Gives each element its rules. */
  constructor(elements: Element[], html: string) {
    this.quirks = !/<!doctype/i.test(html.slice(0, 1000));
    this.#matcher = new Matcher(elements, html.length);
    const blocks = elements.filter(({ tag }) => tag.name === 'style').flatMap(blocksOf);
    for (const { selectors, css, screens } of blocks) {
      if (screens === ALL_SCREENS && WHOLE_PAGE.has(selectors)) defineIn(this.#variables, css);
    }
    for (const block of blocks) this.#apply(block);
  }

  /** The rules were so costly to apply that some were not. */
  get overworked(): boolean {
    return this.#matcher.overworked;
  }

  inlineOf(element: Element): Declaration[] {
    const css = element.attribute('style');
    if (!css) return NONE;
    let declarations = this.#inline.get(css);
    if (!declarations) {
      const found = declarationsIn(this.#resolved(plainCss(css)));
      declarations = found.length > 0 ? found : NONE;
      this.#inline.set(css, declarations);
    }
    return declarations;
  }

  #apply({ selectors, css, screens }: Block): void {
    // Most rules of a template are for elements that this message does not have.
    const possible = selectorsIn(selectors).filter((selector) => this.#matcher.mayMatch(selector));
    const declarations = possible.length > 0 ? declarationsIn(this.#resolved(css)) : NONE;
    if (declarations.length === 0) return;
    for (const selector of possible) {
      const rule = { declarations, screens, specificity: selector.specificity };
      for (const element of this.#matcher.select(selector, declarations.length)) {
        element.rules = (element.rules ?? this.noRules).with(rule);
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
  for (const [, name = '', value = ''] of css.matchAll(VARIABLE)) variables.set(name, value);
  return variables;
}

function blocksOf(style: Element): Block[] {
  if (style.parent?.tag.name === 'template' || !/^(?:text\/css)?$/i.test(style.attribute('type') ?? '')) return [];
  const css = style.children.filter((child) => typeof child === 'string').join('');
  return blocksIn(css, screensOf(style.attribute('media') ?? ''));
}
