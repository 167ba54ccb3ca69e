import { html as escaping } from 'hono/html';
import { type Fault, type Mention, mentionText } from '../base/failure.ts';
import { printableInIsolation } from '../base/printable.ts';

export type Markup = ReturnType<typeof escaping>;

export type Query = Record<string, string | undefined>;

function inert(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inert);
  return typeof value === 'string' ? printableInIsolation(value) : value;
}

/** HTML in which every string put in is escaped, and has lost its controls. Text from mail belongs in a `bdi` or a block. */
export function html(strings: TemplateStringsArray, ...values: unknown[]): Markup {
  return escaping(strings, ...values.map(inert));
}

/** A link to another page. They are all in one folder. */
export function linkTo(page: string, query: Query): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return `${page}?${new URLSearchParams(given)}`;
}

function mentionMarkup(mention: string | Mention): string | Markup {
  if (typeof mention === 'string') return mention;
  if ('retry' in mention) return mentionText(mention);
  return html`<code>${'command' in mention ? mention.command : mentionText(mention)}</code>`;
}

/** What went wrong, and under it what to do. */
export function faultMarkup({ cause, remedy }: Fault): Markup {
  return html`<span class="cause">${cause}</span>${remedy && html` <span class="remedy">${[remedy].flat().map(mentionMarkup)}</span>`}`;
}
