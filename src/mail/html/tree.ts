import { Tokenizer } from 'htmlparser2';
import { Element } from './element.ts';
import { type Tag, tagOf } from './tags.ts';

/** As many blocks as a browser carries out of formatting that ends inside them. */
const MAX_REOPENED = 8;
/** An element of these that is still open ends where the next begins. */
const ENDED_BY = new Map(Object.entries({ a: ['a'], dd: ['dd', 'dt'], dt: ['dd', 'dt'], li: ['li'] }));
const IMPLIED = { cell: ['tbody', 'tr'].map(tagOf), row: [tagOf('tbody')] };
const [P, TABLE] = [tagOf('p'), tagOf('table')];
const NOT_BLANK = /[^ \t\r\n]/;

/**
 * Nests tags as a browser does, as far as that decides which styles apply to a text. The libraries that do so take
 * quadratic time on deep nesting, and this takes constant time for each tag.
 */
class Builder {
  readonly root = new Element(tagOf('html'), [], 0);
  readonly #body = new Element(tagOf('body'), [], 1, this.root);
  readonly elements = [this.root, this.#body];
  readonly #open = [this.root, this.#body];
  /** The open elements of each name, innermost last. */
  readonly #byName = new Map<string, Element[]>();
  current = this.#body;

  get #inHead(): boolean {
    return this.current === this.#body && this.#body.children.length === 0;
  }

  text(text: string): void {
    const { current } = this;
    if (NOT_BLANK.test(text)) {
      const parent = current.tag.grid ? this.#besideTable() : current;
      parent.children.push(text);
      if (!current.tag.rawText) parent.fill();
    } else if (!current.tag.grid && !this.#inHead) current.children.push(' ');
  }

  start(tag: Tag, attributes: string[], closed: boolean): void {
    const { name } = tag;
    if (name === 'html' || name === 'body') {
      for (const item of attributes) (name === 'html' ? this.root : this.#body).attributes.push(item);
      return;
    }
    if (name === 'head' || !this.#makeRoom(tag)) return;
    const element = this.#push(tag, attributes);
    if (name === 'img' || name === 'input' || name === 'area') element.fill();
    // A browser reads on to the end tag even after `<title/>`, but mail programs that clean up HTML do not.
    if (tag.void || (closed && (element.foreign || tag.rawText))) this.#closeTo(element.depth);
  }

  end(tag: Tag): void {
    if (tag.name === 'br') this.start(tag, [], true);
    const { block, barrier, table, depth } = this.current;
    const element = tag.heading ? this.#open[block] : this.#byName.get(tag.name)?.at(-1);
    if (element?.tag.heading !== tag.heading || element.depth < (tag.grid || tag.tablePart ? table : barrier)) return;
    const crossesBlock = element.depth < block && !tag.block && !tag.barrier;
    if (crossesBlock && !tag.formatting) return;
    const inside = crossesBlock && depth - element.depth <= MAX_REOPENED && this.#open.slice(element.depth + 1);
    this.#closeTo(element.depth);
    if (inside) for (const { tag, attributes } of inside) this.#push(tag, attributes);
  }

  /** Ends what a tag implies the end of. False if the tag is out of place, and so counts for nothing. */
  #makeRoom(tag: Tag): boolean {
    const { name } = tag;
    if (tag.block || name === 'span' || name === 'br' || (tag.formatting && name !== 'a')) {
      while (this.current.holdsForeign) this.#closeTo(this.current.depth);
    }
    if (tag.tablePart) return this.#makeRoomInTable(tag);
    if (name === 'table' && this.current.tag.grid) this.end(TABLE);
    for (const ended of ENDED_BY.get(name) ?? []) {
      if ((this.#byName.get(ended)?.at(-1)?.depth ?? 0) >= this.current.block) this.end(tagOf(ended));
    }
    if (tag.block) this.end(P);
    return true;
  }

  #makeRoomInTable(tag: Tag): boolean {
    const { table } = this.current;
    if (table === 0) return false;
    const path = tag.cell ? IMPLIED.cell : tag.name === 'tr' ? IMPLIED.row : [];
    let found = 0;
    while (found < path.length && this.#open[table + 1 + found]?.tag.grid) found++;
    this.#closeTo(table + 1 + found);
    for (; found < path.length; found++) this.#push(path[found] as Tag, []);
    return true;
  }

  /** What stands in a table but in no cell is shown outside it. */
  #besideTable(): Element {
    return this.#open[this.current.table]?.parent ?? this.#body;
  }

  #push(tag: Tag, attributes: string[]): Element {
    const misplaced = this.current.tag.grid && !tag.tablePart;
    const parent = misplaced ? this.#besideTable() : tag.metadata && this.#inHead ? this.root : this.current;
    const element = new Element(tag, attributes, this.elements.length, this.current, parent);
    this.elements.push(element);
    this.#open.push(element);
    const namesakes = this.#byName.get(tag.name);
    if (namesakes) namesakes.push(element);
    else this.#byName.set(tag.name, [element]);
    this.current = element;
    return element;
  }

  /** Closes the element at that depth, and all inside it. */
  #closeTo(depth: number): void {
    while (this.#open.length > depth) {
      const element = this.#open.pop() as Element;
      element.end = this.elements.length;
      this.#byName.get(element.tag.name)?.pop();
    }
    this.current = this.#open[this.#open.length - 1] ?? this.#body;
  }
}

// One tokenizer serves every document, because new callbacks for each would make V8 throw away its optimised code.
let html = '';
let builder = new Builder();
let tag = P;
let attributes: string[] = [];
const ignore = (): void => {};
const tokenizer = new Tokenizer(
  { decodeEntities: false, recognizeSelfClosing: true },
  {
    ontext: (start, end) => builder.text(html.slice(start, end)),
    onopentagname(start, end) {
      tag = tagOf(html.slice(start, end));
      attributes = [];
    },
    onattribname: (start, end) => attributes.push(html.slice(start, end).toLowerCase(), ''),
    onattribdata(start, end) {
      attributes[attributes.length - 1] = html.slice(start, end);
    },
    onopentagend: () => builder.start(tag, attributes, false),
    onselfclosingtag: () => builder.start(tag, attributes, true),
    onclosetag: (start, end) => builder.end(tagOf(html.slice(start, end))),
    isInForeignContext: () => builder.current.holdsForeign,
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

/** The elements of a document in its order, so the root is first. */
export function elementsOf(source: string): Element[] {
  // In HTML this is a comment that ends at the first `>`, but the tokenizer would go on to `]]>`.
  html = source.replaceAll('<![CDATA[', '<![cdata[');
  tokenizer.write(html);
  tokenizer.end();
  tokenizer.reset();
  const { elements } = builder;
  html = '';
  builder = new Builder();
  return elements;
}
