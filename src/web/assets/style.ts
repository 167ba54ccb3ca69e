const FRAME = `
:root { color-scheme: light dark; --ground: #f5f6f8; --paper: #fff; --ink: #1b2028; --faint: #5d6672; --rule: #e1e4e9;
  --good: #2563c0; --spam: #b8480a; --fine: #157347; --waiting: #8a6100; --bad: #c22a35; --missed: #9347c7 }
@media (prefers-color-scheme: dark) {
  :root { --ground: #111418; --paper: #1a1e24; --ink: #e6e9ee; --faint: #98a2af; --rule: #2d333c;
    --good: #7db1f7; --spam: #f59e63; --fine: #5fcb96; --waiting: #e3bb55; --bad: #f7858c; --missed: #c99cf0 }
}
* { box-sizing: border-box }
html { overflow-y: scroll; background: var(--ground) }
body { margin: 0; color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
header { border-bottom: 1px solid var(--rule) }
header > div, main { max-width: 62rem; margin: 0 auto; padding: 0 1.25rem }
header > div { display: flex; align-items: center; gap: 2rem; height: 3.25rem; white-space: nowrap }
main { padding-block: 1.5rem 3rem }
.brand { display: flex; align-items: center; gap: .5rem; font-weight: 650 }
#tabs { display: flex; gap: 1.4rem; align-self: stretch }
#tabs a { display: flex; align-items: center; margin-bottom: -1px; border-block: 2px solid transparent;
  color: var(--faint); text-decoration: none }
#tabs a:hover, #tabs [aria-current=page] { color: var(--ink) }
#tabs [aria-current=page] { border-bottom-color: var(--good) }
h1 { position: absolute; clip-path: inset(50%); font-size: 1px }
h2 { margin: 1.75rem 0 0; font-size: 1.1rem }
h3, figcaption { margin: 0 0 .4rem; font-size: .85rem; font-weight: 600 }
p, ul, figure, dd { margin: 0; padding: 0; list-style: none }
a { color: var(--good); text-underline-offset: .15em }
b { font-weight: 600 }
code, kbd, .header { font: .85em/1.5 ui-monospace, monospace }
code, kbd { display: inline-block; padding: 0 .4em; border: 1px solid var(--rule); border-radius: 4px; background: var(--paper) }
:focus-visible { outline: 2px solid var(--good); outline-offset: 1px }
button, .button, input, select { min-height: 2.25rem; padding: .35rem .85rem; border: 1px solid var(--rule);
  border-radius: 7px; background: var(--paper); color: inherit; font: inherit; text-decoration: none }
button, .button { border-color: color-mix(in srgb, var(--faint) 45%, var(--paper)); font-weight: 500; cursor: pointer;
  white-space: nowrap }
button:hover, .button:hover { border-color: var(--tone, var(--good)); color: var(--tone, var(--good)) }
.good, .kept, .not-spam { --tone: var(--good) }
.spam, .moved { --tone: var(--spam) }
.fine, .rescued { --tone: var(--fine) }
.missed { --tone: var(--missed) }
.waiting { --tone: var(--waiting) }
.bad { --tone: var(--bad) }
.faint, .lead, .keys, .pager, .blank p { color: var(--faint) }
figcaption .faint { font-weight: normal }
.lead { margin: .1rem 0 .7rem }
.card { border: 1px solid var(--rule); border-radius: 10px; background: var(--paper); overflow: hidden }
.blank { padding: 2.25rem 1.25rem; text-align: center }
.blank p { max-width: 36rem; margin: .25rem auto 0; text-wrap: balance }
.keys { margin-top: 1.25rem; font-size: .85rem; text-align: center }
.keys kbd:nth-child(n+3) { margin-left: 1rem }
.search { display: flex; flex-wrap: wrap; gap: .5rem; margin-bottom: 1rem }
.search input { flex: 1 1 16rem; min-width: 0 }
.search select { max-width: 12rem }
.pager { display: grid; grid-template-columns: 1fr auto 1fr; align-items: center; justify-items: start; margin-top: 1rem }
.pager :last-child { justify-self: end }
.pager a { color: var(--ink) }`;

const ROWS = `
.row { scroll-margin: 5rem }
.row + .row { border-top: 1px solid var(--rule) }
.line { position: relative; display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 27%) 6.75rem; gap: .3rem 1rem;
  align-items: center; padding: .6rem 1rem }
.line:hover, .line:has(:focus-visible) { background: color-mix(in srgb, var(--good) 6%, transparent) }
.line:has(:focus-visible) { box-shadow: inset 3px 0 var(--good) }
.subject { display: block; color: inherit; font-weight: 550; text-decoration: none }
.subject:focus-visible { outline: none; text-decoration: underline }
.subject::after { content: ""; position: absolute; inset: 0 }
.subject, .from > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.from, .verdict { color: var(--faint); font-size: .85rem; font-variant-numeric: tabular-nums }
.from { display: flex; gap: 0 .8rem }
.from time { flex: none }
.account { flex: none; max-width: 11rem; padding: 0 .4rem; border-radius: 4px; background: var(--ground) }
.verdict { display: flex; flex-direction: column; align-items: start; gap: .1rem .6rem; line-height: 1.3 }
.verdict b { color: var(--ink) }
.badge, mark { border-radius: 4px; background: color-mix(in srgb, var(--tone) 13%, transparent) }
.badge { flex: none; padding: .05rem .45rem; color: var(--tone); font-weight: 550 }
.badge.learnt, .badge.observed { background: none; box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--tone) 45%, transparent) }
.act button { position: relative; width: 100%; padding-inline: 0 }
.row[aria-busy=true] .line { opacity: .55 }
.row[aria-busy=true] * { cursor: progress }
.row:has(.outcome .fine) .verdict { opacity: .45; text-decoration: line-through }
.outcome p { padding: .35rem 1rem; background: color-mix(in srgb, var(--tone) 9%, transparent); color: var(--tone);
  font-size: .9rem; font-weight: 500 }
.why { padding: .9rem 1rem 1rem; border-top: 1px solid var(--rule); background: var(--ground); font-size: .92rem }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .15rem 1rem; margin: 0 }
dt { color: var(--faint); font-variant-numeric: tabular-nums }
.reading { display: grid; grid-template-columns: minmax(0, 1fr) 27rem; gap: 1rem 1.25rem; margin-top: .9rem }
.letter { display: grid; align-content: start; gap: .6rem; padding: .8rem 1rem; border: 1px solid var(--rule);
  border-radius: 8px; background: var(--paper); overflow: hidden }
.text { max-height: 22rem; overflow: auto; white-space: pre-wrap; line-height: 1.6 }
summary { color: var(--faint); cursor: pointer }
mark { background: color-mix(in srgb, var(--tone) 20%, transparent); color: inherit;
  text-decoration: underline var(--tone) 1.5px; text-underline-offset: .2em }
mark.good { text-decoration-style: dotted }
.evidence { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1rem; font-size: .85rem }
.evidence li { display: flex; justify-content: space-between; gap: .5rem; margin-top: .25rem; white-space: nowrap }
.evidence mark { padding: 0 .3rem .1rem; overflow: hidden; text-overflow: ellipsis }
.evidence span { color: var(--faint); font-variant-numeric: tabular-nums }`;

const ACCOUNTS = `
.standings { display: flex; flex-wrap: wrap; gap: .5rem }
.standings > * { flex: 1 1 18rem }
.standing { padding: .6rem 1rem }
.standing:not(.fine) { flex-basis: 100%; background: color-mix(in srgb, var(--tone) 8%, var(--paper)) }
p.standing { margin-bottom: 1rem }
.heading { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 .8rem }
.heading h2 { margin: 0 }
.heading a { color: inherit; font-weight: 600; text-decoration: none }
.heading a:hover { text-decoration: underline }
.heading .faint { margin-left: auto; font-size: .85rem }
.condition { color: var(--tone); font-size: .9rem; font-weight: 550 }
.condition::before { content: ""; display: inline-block; width: .55em; height: .55em; margin: 0 .4em .05em 0;
  border-radius: 50%; background: currentColor }
.advice, .more { margin-top: .3rem; font-size: .92rem }
.account-card { margin-top: 1rem }
.charts { display: grid; grid-template-columns: minmax(0, 4fr) minmax(0, 3fr); gap: 1.25rem 2.5rem; padding: 1rem;
  border-top: 1px solid var(--rule) }
.strips { display: grid; grid-template-columns: 6.5rem minmax(0, 1fr); align-items: end; gap: .4rem .5rem }
svg { display: block; width: 100%; height: 2.1rem; border-bottom: 1px solid var(--rule) }
.scores { display: flex; flex-direction: column; gap: .4rem }
.scores figcaption { margin: 0 }
.scores svg { flex: 1 0 7rem; height: 7rem }
.none { display: grid; flex: 1; place-items: center; min-height: 4rem; border: 1px dashed var(--rule); border-radius: 8px;
  color: var(--faint) }
rect { fill: var(--tone) }
.slot { fill: transparent }
g:hover .slot { fill: var(--rule) }
.cut { stroke: var(--ink); stroke-dasharray: 4 3; vector-effect: non-scaling-stroke }
.total, .axis { color: var(--faint); font-size: .85rem; white-space: nowrap }
.total b { color: var(--tone); font-size: 1rem }
.axis { display: flex; justify-content: space-between }
.facts { display: flex; flex-wrap: wrap; gap: 0 1.25rem; padding: .55rem 1rem; border-top: 1px solid var(--rule);
  color: var(--faint); font-size: .85rem }
.facts a { margin-left: auto }`;

const NARROW = `
@media (max-width: 52rem) {
  .reading, .charts { grid-template-columns: minmax(0, 1fr) }
}
@media (max-width: 40rem) {
  header > div, main { padding-inline: .75rem }
  header > div { justify-content: space-between; gap: .5rem }
  #tabs { gap: .8rem }
  .line { grid-template-columns: minmax(0, 1fr) 6rem; gap: .3rem .5rem; padding-inline: .75rem }
  .what { grid-column: 1 / -1 }
  .subject { max-height: 4.35em; white-space: normal }
  .evidence { grid-template-columns: minmax(0, 1fr) }
  .heading .faint { flex-basis: 100% }
  .heading h2 { font-size: 1rem }
  .facts a { margin: 0 }
  .from { flex-wrap: wrap }
  .from > :first-child { flex-basis: 100% }
  .verdict { flex-flow: row wrap; align-items: center }
  .why, .outcome p, .standing, .charts, .facts { padding-inline: .75rem }
  dl { display: block }
  dd { margin-bottom: .4rem }
  .search select { flex: 1 1 0; min-width: 0; max-width: none; padding-inline: .4rem }
  .search input { flex-basis: 100%; font-size: 16px }
  .keys { display: none }
}
@media (max-width: 23rem) {
  .brand { font-size: 0 }
}`;

export const STYLE = FRAME + ROWS + ACCOUNTS + NARROW;
