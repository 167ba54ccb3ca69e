import { html, linkTo, type Markup, type Query } from '../markup.ts';

const TABS = { Review: './', Accounts: 'accounts', History: 'history' };

function frame(title: string, tabs: Markup | undefined, body: Markup): Markup {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · mailsweep</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="style.css">
<script type="module" src="script.js"></script>
</head>
<body>
<header><div><span class="brand"><img src="icon.svg" alt="" width="22" height="22">mailsweep</span>${tabs}</div></header>
<main>${body}</main>
</body>
</html>`;
}

export function page(title: string, body: Markup): Markup {
  const tabs = Object.entries(TABS).map(
    ([name, href]) => html`<a href="${href}" aria-current="${name === title ? 'page' : 'false'}">${name}</a>`,
  );
  return frame(title, html`<nav id="tabs" aria-label="Pages">${tabs}</nav>`, html`<h1>${title}</h1>${body}`);
}

/** What stands where there is nothing to list. */
export function blank(heading: string, text: string | Markup): Markup {
  return html`<div class="card blank"><strong>${heading}</strong><p>${text}</p></div>`;
}

export function troublePage(message: string): Markup {
  return page('Trouble', blank('That did not work', message));
}

export function lockedPage(): Markup {
  const advice = html`Open the link that <code>mailsweep web</code> prints. After that, this browser needs only the address.`;
  return frame('Locked', undefined, html`<div id="locked">${blank('This page needs its link', advice)}</div>`);
}

/** The page number in a query, from 1. */
export function pageNumberOf({ page }: Query): number {
  return Math.max(Number.parseInt(page ?? '', 10) || 1, 1);
}

export function pager(path: string, query: Query, number: number, pages: number): Markup | undefined {
  if (pages <= 1) return undefined;
  const step = (to: number, text: string): Markup =>
    to < 1 || to > pages
      ? html`<span></span>`
      : html`<a class="button" href="${linkTo(path, { ...query, page: String(to), until: to > 1 ? query.until : undefined })}">${text}</a>`;
  return html`<nav class="pager" aria-label="More">
${step(number - 1, 'Previous')}<span>Page ${number} of ${pages}</span>${step(number + 1, 'Next')}</nav>`;
}
