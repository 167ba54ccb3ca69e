import { compile, type Options } from 'css-select';
import { remembered } from '../remembered.ts';
import type { Element } from './element.ts';

interface Selector {
  text: string;
  /** For each element that it speaks of, something that it must have: `#id`, `.class`, `[attribute`, `tag` or `*`. */
  keys: string[];
  specificity: number;
}

type Node = Element | string;

const LONGEST_SELECTOR = 400;
const SELECTOR = /(?:\([^()]*\)|\[[^[\]]*\]|[^,])+/g;
/** Ids, classes and tags, each inside the one before. */
const SIMPLE = /^[#.]?[\w-]+(?: [#.]?[\w-]+)*$/;
/** A browser drops a whole rule for one selector that it does not know. */
const UNKNOWN_PSEUDO =
  /:(?!:|not\(|is\(|where\(|has\(|nth-|first-|last-|only-|root|empty|link|any-link|visited|hover|active|focus|checked|before|after|selection|placeholder|marker|-webkit-)/i;
const NEVER_AT_REST = /^[^([]*(?:::|:(?:hover|active|focus|visited|before|after))/;
const STEPS = { atLeast: 200_000, perCharacter: 4 };
const NONE: Element[] = [];
const never = (): boolean => false;

/** The selectors in a list. */
export const selectorsIn = remembered((list): Selector[] => {
  if (UNKNOWN_PSEUDO.test(list.replace(/\[[^[\]]*\]|\\./g, ''))) return [];
  return (list.match(SELECTOR) ?? [])
    .map((text) => text.trim())
    .filter((text) => text.length <= LONGEST_SELECTOR && !NEVER_AT_REST.test(text))
    .map((text) => ({ text, keys: keysOf(text), specificity: specificityOf(text) }));
});

function specificityOf(selector: string): number {
  const parts = selector.replace(/:where\([^()]*\)|:(?:not|is|has)(?=\()/g, '').match(/\[[^\]]*\]|[#.:]?[\w-]+/g) ?? [];
  return parts.reduce((sum, part) => sum + (part.startsWith('#') ? 1e6 : /^[.:[]/.test(part) ? 1e3 : 1), 0);
}

function keysOf(selector: string): string[] {
  const bare = selector
    .replace(/\[class=(["']?)([\w-]+)\1\]/g, '.$2')
    .replace(/\[\s*([\w-]*)[^\]]*\]/g, (_, name) => `[${name.toLowerCase()}`)
    .replace(/\([^()]*\)/g, '');
  if (/[\\(]/.test(bare)) return ['*'];
  return bare.split(/[\s>+~]+/).map((compound) => {
    const named = /[#.][^#.:[]+/.exec(compound) ?? /\[[\w-]+/.exec(compound);
    return named?.[0] ?? /^[\w-]+/.exec(compound)?.[0].toLowerCase() ?? '*';
  });
}

/** A selector can take exponential time, so every step counts against a budget that grows with the document. */
export class Matcher {
  readonly #elements: Element[];
  #byKey: Map<string, Element[]> | undefined;
  #steps: number;
  /** Of one look at every attribute. */
  readonly #scanSteps: number;

  readonly #options: Options<Node, Element> = {
    pseudos: { focus: never, 'focus-within': never, 'focus-visible': never },
    adapter: {
      isTag: (node): node is Element => this.#spend(1, typeof node !== 'string'),
      getAttributeValue: (element, name) => this.#attribute(element, name),
      hasAttrib: (element, name) => this.#attribute(element, name) !== undefined,
      getName: (element) => this.#spend(1, element.tag.name),
      getParent: (element) => this.#spend(1, element.parent ?? null),
      getChildren: (node) => this.#all(typeof node === 'string' ? [] : node.children),
      getSiblings: (node) => this.#all((typeof node !== 'string' && node.parent?.children) || [node]),
      getText: (node) => (typeof node === 'string' ? this.#spend(node.length, node) : ''),
      removeSubsets: (nodes) => nodes,
    },
  };

  constructor(elements: Element[], length: number) {
    this.#elements = elements;
    this.#steps = STEPS.atLeast + STEPS.perCharacter * length;
    this.#scanSteps = length / 32;
  }

  get overworked(): boolean {
    return this.#steps < 0;
  }

  /** False if the document lacks something that the selector speaks of. */
  mayMatch({ keys }: Selector): boolean {
    return !this.overworked && keys.every((key) => this.#having(key).length > 0);
  }

  /** `cost` is the steps that the caller will take for each element. */
  select({ text: selector, keys }: Selector, cost: number): Element[] {
    const groups = keys.map((key) => this.#having(key));
    try {
      for (const { length } of groups) this.#spend(length, undefined);
      // The library would try every way up from every element.
      const candidates = /[+~]/.test(selector) ? (groups.at(-1) ?? NONE) : groups.reduce(inside);
      const certain = candidates.length === 0 || SIMPLE.test(selector);
      const found = certain ? candidates : candidates.filter(compile(selector, this.#options));
      return this.#spend(cost * found.length, found);
    } catch {
      // It is malformed, or is for a pseudo-element, or the budget is spent.
      return NONE;
    }
  }

  #having(key: string): Element[] {
    this.#byKey ??= indexed(this.#elements);
    if (key.startsWith('[') && !this.#byKey.has(key)) {
      const name = key.slice(1);
      this.#byKey.set(
        key,
        this.#elements.filter(({ attributes }) => attributes.includes(name)),
      );
      this.#steps -= this.#scanSteps;
    }
    return this.#byKey.get(key) ?? NONE;
  }

  #attribute(element: Element, name: string): string | undefined {
    const value = element.attribute(name);
    return this.#spend((element.attributes.length + (value?.length ?? 0)) / 16 + 1, value);
  }

  #all(nodes: Node[]): Node[] {
    return this.#spend(nodes.length / 16 + 1, nodes);
  }

  #spend<T>(steps: number, result: T): T {
    this.#steps -= steps;
    if (this.overworked) throw new RangeError('too many steps');
    return result;
  }
}

/** Those of `inner` that are inside one of `outer`. Both are in the order of the document. */
function inside(outer: Element[], inner: Element[]): Element[] {
  let next = 0;
  let end = 0;
  return inner.filter(({ start }) => {
    for (let before = outer[next]; before && before.start < start; before = outer[++next])
      end = Math.max(end, before.end);
    return start < end;
  });
}

function indexed(elements: Element[]): Map<string, Element[]> {
  const byKey = new Map([['*', elements]]);
  const add = (key: string, element: Element): void => {
    const found = byKey.get(key);
    if (!found) byKey.set(key, [element]);
    else if (found.at(-1) !== element) found.push(element);
  };
  for (const element of elements) {
    add(element.tag.name, element);
    const id = element.attribute('id');
    if (id) add(`#${id}`, element);
    for (const name of element.attribute('class')?.split(/\s+/) ?? []) add(`.${name}`, element);
  }
  return byKey;
}
