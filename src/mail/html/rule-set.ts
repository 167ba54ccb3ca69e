import type { Declaration, Rule, Style } from './style.ts';

/** What a tag and its attributes say of its style. Any CSS overrides it. */
export type Hints = Partial<Style> | undefined;

/**
 * The rules that match an element. Elements that match the same rules share one, and with it the styles that were worked
 * out for any of them: a template has hundreds of cells and a few kinds of cell.
 */
export class RuleSet {
  /** The latest for each inline style: one style if all screens agree, or else one for each. */
  readonly known = new Map<Declaration[], { hints: Hints; styles: Style[] }>();
  readonly #rule: Rule | undefined;
  readonly #before: RuleSet | undefined;
  /** Each rule is given to all its elements before the next. */
  #latest: RuleSet | undefined;

  constructor(rule?: Rule, before?: RuleSet) {
    this.#rule = rule;
    this.#before = before;
  }

  with(rule: Rule): RuleSet {
    if (!this.#latest || this.#latest.#rule !== rule) this.#latest = new RuleSet(rule, this);
    return this.#latest;
  }

  /** The sort is stable, so of two that are as specific the later wins. */
  weakestFirst(): Rule[] {
    const rules: Rule[] = [];
    for (let set: RuleSet = this; set.#before; set = set.#before) rules.push(set.#rule as Rule);
    return rules.reverse().sort((a, b) => a.specificity - b.specificity);
  }
}
