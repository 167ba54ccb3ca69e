import { remembered } from '../remembered.ts';

const KINDS = {
  block:
    'address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure footer form ' +
    'h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tbody td tfoot th thead tr ul',
  heading: 'h1 h2 h3 h4 h5 h6',
  formatting: 'a b big code em font i nobr s small strike strong tt u',
  void: 'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
  tablePart: 'caption tbody td tfoot th thead tr',
  /** It holds rows or cells, and never text. */
  grid: 'table tbody tfoot thead tr',
  /** No end tag inside it closes anything outside it. */
  barrier: 'table td template th',
  /** Its text stands apart from the text beside it. */
  cell: 'button option td text th',
  /** It takes `bgcolor` and `background`. */
  painted: 'body marquee table tbody td tfoot th thead tr',
  /** What it holds is not markup, and is never shown. */
  rawText: 'iframe noembed noframes script style title',
  /** Before any text, it belongs to the head. */
  metadata: 'base link meta script style title',
  unshown: 'audio canvas datalist rp video',
  unshownInSvg: 'annotation clippath defs desc marker mask metadata mphantom pattern symbol',
  /** In SVG, what it holds is HTML again. */
  holdsHtml: 'desc foreignobject title',
};

/** What the HTML standard says of a tag. */
export type Tag = { name: string } & Record<keyof typeof KINDS, boolean>;

const LISTS = Object.entries(KINDS).map(([kind, names]) => ({ kind, names: new Set(names.split(' ')) }));

export const tagOf = remembered((written): Tag => {
  const name = written.toLowerCase();
  return Object.fromEntries([['name', name], ...LISTS.map(({ kind, names }) => [kind, names.has(name)])]) as Tag;
});
