import { decodeHTMLAttribute } from 'entities/decode';
import type { RuleSet } from './rule-set.ts';
import type { Tag } from './tags.ts';

const UNCLOSED = 1e9;

export class Element {
  /** Text is undecoded. */
  readonly children: (Element | string)[] = [];
  /** Its place among the open elements, and that of the nearest block, table and barrier, itself included. */
  readonly depth: number;
  readonly block: number;
  readonly table: number;
  readonly barrier: number;
  /** It is in SVG or MathML, where tags follow the rules of XML. */
  readonly foreign: boolean;
  /** The place in the document of the first element that is not inside it. */
  end = UNCLOSED;
  /** It holds text, or an element that is seen without any. */
  filled = false;
  /** The rules of the style sheets that match it, if any do. */
  rules: RuleSet | undefined = undefined;

  readonly tag: Tag;
  /** Names and undecoded values, by turns. */
  readonly attributes: string[];
  readonly parent: Element | undefined;
  /** Its place in the document. */
  readonly start: number;

  /** `under` is the innermost open element, which is its parent unless it is out of place in a table. */
  constructor(tag: Tag, attributes: string[], start: number, under?: Element, parent = under) {
    this.tag = tag;
    this.attributes = attributes;
    this.start = start;
    this.parent = parent;
    this.depth = under ? under.depth + 1 : 0;
    this.block = tag.block ? this.depth : (under?.block ?? 0);
    this.table = tag.name === 'table' ? this.depth : (under?.table ?? 0);
    this.barrier = tag.barrier ? this.depth : (under?.barrier ?? 0);
    this.foreign = tag.name === 'svg' || tag.name === 'math' || (under?.holdsForeign ?? false);
    parent?.children.push(this);
  }

  get holdsForeign(): boolean {
    return this.foreign && !this.tag.holdsHtml;
  }

  attribute(name: string): string | undefined {
    const { attributes } = this;
    for (let at = 0; at < attributes.length; at += 2) {
      const value = attributes[at] === name ? attributes[at + 1] : undefined;
      if (value !== undefined) return value.includes('&') ? decodeHTMLAttribute(value) : value;
    }
    return undefined;
  }

  has(name: string): boolean {
    return this.attribute(name) !== undefined;
  }

  fill(): void {
    for (let element: Element | undefined = this; element && !element.filled; element = element.parent) {
      element.filled = true;
    }
  }
}
