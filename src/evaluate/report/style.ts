import { CLASSIFIER_NAMES } from '../../config/account.ts';

/** In step with `CLASSIFIER_NAMES`. They differ in lightness as well as hue, and show on light and dark. */
const COLOURS = ['var(--ink)', '#2f7ed8', '#62c3ee', '#a463f2', '#e8590c', '#eab000', '#12976b', '#e36ba8'];

const CLASSIFIERS = CLASSIFIER_NAMES.map(
  (name, index) => `.${name} { --colour: ${COLOURS[index]} }
body:has(.${name} input:not(:checked)) svg .${name} { display: none }
body:has(tr.${name}:hover) .curves .series:not(.${name}) { opacity: .15 }`,
);

export const STYLE = `
:root { color-scheme: light dark; --paper: #fff; --ink: #1b2028; --faint: #5d6672; --rule: #e0e4e9 }
@media (prefers-color-scheme: dark) { :root { --paper: #15181d; --ink: #e8ebef; --faint: #9aa4b1; --rule: #2f353e } }
body { max-width: 68rem; margin: 0 auto; padding: 2rem 1.25rem; font: 15px/1.5 system-ui, sans-serif;
  background: var(--paper); color: var(--ink) }
h1 { margin: 0; font-size: clamp(1.2rem, 4vw, 1.6rem); line-height: 1.25; overflow-wrap: anywhere }
h2 { margin: 2.25rem 0 0; font-size: 1.2rem }
p { margin: .35rem 0 1rem; color: var(--faint); overflow-wrap: anywhere }
.wide { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .4rem 0 .4rem 1rem; border-bottom: 1px solid var(--rule); text-align: right; font-weight: normal }
th:first-child { padding-left: 0; text-align: left }
td.interval { padding-left: .4rem; text-align: left; font-size: .85em; color: var(--faint) }
thead th { font-weight: 600 }
thead th[colspan] { text-align: center }
label { cursor: pointer }
input { margin: 0 .5rem 0 0; vertical-align: -.1em }
.key::before { content: ""; display: inline-block; width: 1.3em; margin-right: .45em; vertical-align: .25em;
  border-top: 3px solid var(--colour) }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); gap: 1.25rem 2rem }
figure { margin: 0; break-inside: avoid }
figcaption { font-weight: 600 }
svg { display: block; width: 100% }
text { font-size: 12.5px; fill: var(--faint); text-anchor: middle }
text.row { text-anchor: end; dominant-baseline: central }
.grid { fill: none; stroke: var(--rule) }
polyline { fill: none; stroke: var(--colour); stroke-width: 1.75; stroke-linejoin: round }
circle { fill: var(--colour); stroke: var(--paper); stroke-width: 1.5 }
.area polyline { fill: var(--colour); fill-opacity: .3; stroke-width: 1 }
.cut polyline { stroke-width: 1.25; stroke-dasharray: 5 4 }
.cut { --colour: var(--ink) }
.cut.key::before { border-top: 2px dashed var(--colour) }
.ham { --colour: #2f7ed8 }
.spam { --colour: #e8590c }
${CLASSIFIERS.join('\n')}
`;
