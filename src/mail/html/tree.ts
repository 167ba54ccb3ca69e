import { decodeHTMLAttribute } from 'entities';
import { Tokenizer } from 'htmlparser2';

export interface Element {
  name: string;
  /** Names and undecoded values, by turns. */
  attributes: string[];
  parent: Element | undefined;
  /** Text is undecoded. */
  children: (Element | string)[];
  /** Its place among the open elements, and that of the nearest block, table, and table or cell, itself included. */
  depth: number;
  block: number;
  table: number;
  cell: number;
  /** It is in SVG or MathML, where tags follow the rules of XML. */
  foreign: boolean;
  /** In the order of the document, its own place and that of the first element that is not inside it. */
  start: number;
  end: number;
}

export const names = (list: string): Set<string> => new Set(list.split(' '));

export const BLOCKS = names(
  'address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tbody td tfoot th thead tr ul',
);
export const TABLE_PARTS = names('caption tbody td tfoot th thead tr');
const ROWS = names('table tbody tfoot thead tr');
const VOID = names(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
);
/** A browser reads on to their end tag even after `<title/>`, but mail programs that clean up HTML do not. */
export const RAW_TEXT = names('iframe noembed noframes script style title');
const FORMATTING = names('a b big code em font i nobr s small strike strong tt u');
const HOLD_HTML = names('desc foreignobject title');
/** An element of these that is still open ends where the next begins. */
const ENDED_BY = new Map(Object.entries({ a: ['a'], dd: ['dd', 'dt'], dt: ['dd', 'dt'], li: ['li'] }));
/** As many blocks as a browser carries out of formatting that ends inside them. */
const MAX_REOPENED = 8;
const UNCLOSED = 1e9;

export function attributeOf({ attributes }: Element, name: string): string | undefined {
  for (let at = 0; at < attributes.length; at += 2) {
    const value = attributes[at] === name ? attributes[at + 1] : undefined;
    if (value !== undefined) return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }
  return undefined;
}

/**
 * Nests tags as a browser does, as far as that decides which styles apply to a text. The libraries that do so take
 * quadratic time on deep nesting, and this takes constant time for each tag.
 */
class Builder {
  readonly elements: Element[] = [];
  readonly root = elementOf('html', [], undefined, 0);
  readonly #body = elementOf('body', [], this.root, 1);
  readonly #open = [this.root, this.#body];
  /** The open elements of each name, innermost last. */
  readonly #byName = new Map<string, Element[]>();
  current = this.#body;

  constructor() {
    this.root.children.push(this.#body);
    this.elements.push(this.root, this.#body);
  }

  get isForeign(): boolean {
    return this.current.foreign && !HOLD_HTML.has(this.current.name);
  }

  text(text: string): void {
    if (!ROWS.has(this.current.name)) this.current.children.push(text);
    else if (/\S/.test(text)) this.#besideTable().children.push(text);
  }

  start(name: string, attributes: string[], closed: boolean): void {
    if (name === 'html' || name === 'body') {
      for (const item of attributes) (name === 'html' ? this.root : this.#body).attributes.push(item);
      return;
    }
    if (name === 'head' || !this.#makeRoom(name)) return;
    const misplaced = ROWS.has(this.current.name) && !TABLE_PARTS.has(name);
    const element = this.#push(name, attributes, misplaced ? this.#besideTable() : this.current);
    if (VOID.has(name) || (closed && (element.foreign || RAW_TEXT.has(name)))) this.#closeTo(element.depth);
  }

  end(name: string): void {
    if (name === 'br') this.start(name, [], true);
    const element = /^h[1-6]$/.test(name) ? this.#openHeading() : this.#byName.get(name)?.at(-1);
    const { block, cell, table, depth } = this.current;
    if (!element || element.depth < (name === 'table' || TABLE_PARTS.has(name) ? table : cell)) return;
    const crossesBlock = element.depth < block && !BLOCKS.has(name) && name !== 'template';
    if (crossesBlock && !FORMATTING.has(name)) return;
    const inside = crossesBlock && depth - element.depth <= MAX_REOPENED ? this.#open.slice(element.depth + 1) : [];
    this.#closeTo(element.depth);
    for (const { name, attributes } of inside) this.#push(name, attributes, this.current);
  }

  /** Ends what a tag implies the end of. False if the tag is out of place, and so counts for nothing. */
  #makeRoom(name: string): boolean {
    const isBlock = BLOCKS.has(name);
    if (isBlock || name === 'span' || name === 'br' || (FORMATTING.has(name) && name !== 'a')) {
      while (this.isForeign) this.#closeTo(this.current.depth);
    }
    if (TABLE_PARTS.has(name)) return this.#makeRoomInTable(name);
    if (name === 'table' && ROWS.has(this.current.name)) this.end('table');
    for (const ended of ENDED_BY.get(name) ?? []) {
      if ((this.#byName.get(ended)?.at(-1)?.depth ?? 0) >= this.current.block) this.end(ended);
    }
    if (isBlock) this.end('p');
    return true;
  }

  #makeRoomInTable(name: string): boolean {
    const { table } = this.current;
    if (table === 0) return false;
    const path = name === 'td' || name === 'th' ? ['tbody', 'tr'] : name === 'tr' ? ['tbody'] : [];
    let depth = table + 1;
    while (depth <= table + path.length && ROWS.has(this.#open[depth]?.name ?? '')) depth++;
    this.#closeTo(depth);
    for (const implied of path.slice(depth - table - 1)) this.#push(implied, [], this.current);
    return true;
  }

  #openHeading(): Element | undefined {
    const block = this.#open[this.current.block];
    return block && /^h[1-6]$/.test(block.name) ? block : undefined;
  }

  /** What stands in a table but in no cell is shown outside it. */
  #besideTable(): Element {
    return this.#open[this.current.table]?.parent ?? this.#body;
  }

  #push(name: string, attributes: string[], parent: Element): Element {
    const element = elementOf(name, attributes, parent, this.#open.length, this.current);
    element.foreign = name === 'svg' || name === 'math' || this.isForeign;
    parent.children.push(element);
    element.start = this.elements.push(element) - 1;
    this.#open.push(element);
    const namesakes = this.#byName.get(name);
    if (namesakes) namesakes.push(element);
    else this.#byName.set(name, [element]);
    this.current = element;
    return element;
  }

  /** Closes the element at that depth, and all inside it. */
  #closeTo(depth: number): void {
    while (this.#open.length > depth) {
      const element = this.#open.pop() as Element;
      element.end = this.elements.length;
      this.#byName.get(element.name)?.pop();
    }
    this.current = this.#open.at(-1) ?? this.#body;
  }
}

function elementOf(
  name: string,
  attributes: string[],
  parent: Element | undefined,
  depth: number,
  under = parent,
): Element {
  const block = BLOCKS.has(name) ? depth : (under?.block ?? 0);
  const table = name === 'table' ? depth : (under?.table ?? 0);
  const bounds = name === 'table' || name === 'td' || name === 'th' || name === 'template';
  const cell = bounds ? depth : (under?.cell ?? 0);
  return {
    name,
    attributes,
    parent,
    children: [],
    depth,
    block,
    table,
    cell,
    foreign: false,
    start: depth,
    end: UNCLOSED,
  };
}

const ignore = (): void => {};

/** The root of a document, and all its elements. */
export function treeOf(source: string): { root: Element; elements: Element[] } {
  // In HTML this is a comment that ends at the first `>`, but the tokenizer would go on to `]]>`.
  const html = source.replaceAll('<![CDATA[', '<![cdata[');
  const builder = new Builder();
  let name = '';
  let attributes: string[] = [];
  const tokenizer = new Tokenizer(
    { decodeEntities: false, recognizeSelfClosing: true },
    {
      ontext: (start, end) => builder.text(html.slice(start, end)),
      onopentagname(start, end) {
        name = html.slice(start, end).toLowerCase();
        attributes = [];
      },
      onattribname: (start, end) => attributes.push(html.slice(start, end).toLowerCase(), ''),
      onattribdata(start, end) {
        attributes[attributes.length - 1] = html.slice(start, end);
      },
      onopentagend: () => builder.start(name, attributes, false),
      onselfclosingtag: () => builder.start(name, attributes, true),
      onclosetag: (start, end) => builder.end(html.slice(start, end).toLowerCase()),
      isInForeignContext: () => builder.isForeign,
      onattribend: ignore,
      onattribentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontextentity: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return builder;
}
