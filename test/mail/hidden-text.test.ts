import { expect, test } from 'vitest';
import { parseMessage } from '../../src/mail/parse.ts';
import { html } from './messages.ts';

const read = (markup) => parseMessage(html(markup));
const styled = (style) => [style, `<div style="${style}">Roses</div>`];
const sheet = (css, markup = '<div class="a b" id=c>Roses</div>') => [css, `<style>${css}</style>${markup}`];
const tags = (markup) => [markup, markup];

test.each([
  ...[
    'display:none',
    'DISPLAY : None !important; display: block',
    'display:none;display:nonsense',
    'displ\\61y:/**/none',
    'display&#58;none',
    '--d:none;display:var(--d)',
    'visibility:hidden',
    'content-visibility:hidden',
    'opacity:0',
    'opacity:.02',
    'filter:opacity(0%)',
    'font-size:0',
    'font-size:1px',
    'font-size:0.1em',
    'font-size:2pt',
    'font-size:calc(0px)',
    'font:0/0 a',
    'color:#fff',
    'color:white',
    'color:rgb(253, 253, 250)',
    'color:transparent',
    'color:rgba(0,0,0,0)',
    '-webkit-text-fill-color:transparent',
    'color:#036;background:#036',
    'background-color:black',
    'max-height:0;overflow:hidden',
    'width:1px;height:1px;overflow:hidden',
    'line-height:0;overflow:hidden',
    'position:absolute;left:-9999px',
    'position:fixed;top:-100em',
    'margin:0 0 0 -5000px',
    'text-indent:-9999px',
    'position:absolute;clip:rect(1px,1px,1px,1px)',
    'clip-path:inset(50%)',
    'clip-path:circle(0)',
    'transform:scale(0)',
    'transform:translateX(-9999px)',
    'zoom:0.01',
    'text-indent:100%;white-space:nowrap;overflow:hidden',
    'margin-top:-999px',
    'position:absolute;top:9999px',
    'position:fixed;top:100%',
    'color:#fff;text-shadow:0 0 0 #fff',
    'color:#fff;background:linear-gradient(white,#fff)',
    'color:red;background:currentColor',
    'height:4px;overflow:hidden',
    'transform:translateX(-100%)',
  ].map(styled),
  sheet('.a{display:none}'),
  sheet('<!-- q, #c { font-size: 0 } -->'),
  sheet('@import "x"; body > div.a.b{color:#fff}'),
  sheet('[class~=b]{opacity:0}'),
  sheet('div:first-of-type:not(.z){display:none}'),
  sheet('body>div:first-child{display:none}'),
  sheet('#c{display:none}.a.b{display:block}'),
  sheet(':root{--ink:#fff}.a{color:var(--ink)}'),
  sheet('.a{display:none!important}', '<div class=a style="display:block">Roses</div>'),
  sheet('@supports (display:grid){.a{display:none}}'),
  sheet('@media screen{.a{display:none}}'),
  sheet('@media (max-width:600px){.a{display:none}}@media (min-width:601px){.a{opacity:0}}'),
  sheet('.a{display:none}@media print{.a{display:block}}@media (max-width:1px){.a{display:block}}'),
  sheet('.a{display:none}.a:hover,.z .a{display:block}'),
  ...[
    '<p class=a>Roses</p><style>.a{display:none}</style>',
    '<div hidden><p style="display:block">Roses</div>',
    '<font color=FFFFFF>Roses</font>',
    '<table bgcolor="#102030"><tr><td><font color="#102030">Roses</font></table>',
    '<div style="font-size:0"><p style="font-size:200%">Roses</p></div>',
    '<div style="opacity:.2"><p style="opacity:.2">Roses</p></div>',
    '<span hidden><div></span>Roses</div></span>',
    '<div hidden><table><td></div>Roses</table></div>',
    '<div hidden/>Roses</div>',
    '<div hidden></body></html>Roses</div>',
    '<template><p>Roses</template>',
    '<details><summary></summary>Roses</details>',
    '<dialog>Roses</dialog>',
    '<iframe>Roses</iframe>',
    '<video>Roses</video>',
    '<svg><desc>Roses</desc></svg>',
    '<svg><text fill=white>Roses</text></svg>',
    '<svg><g opacity=0><text>Roses</text></g></svg>',
    '<svg width=0 height=0><text>Roses</text></svg>',
    '<!DOCTYPE html><div style="font-size:0"><table><td>Roses</table></div>',
    '<input type=hidden value=Roses>',
    '<!-- Roses -->',
  ].map(tags),
])('text hidden by %s is not read', async (_, hidden) => {
  const { text, markup } = await read(`${hidden}<p>Cheap pills`);
  expect(text).toBe('Cheap pills');
  expect(markup).not.toMatch(/>Roses/);
});

test.each([
  ...[
    'display:none;display:block',
    'mso-hide:all',
    'display:none;display:var(--unknown)',
    'margin-left:-9999px;padding-left:9999px',
    'font-size:1px;zoom:16',
    'font-size:1px;transform:scale(16)',
    'color:#fff;text-shadow:1px 1px 2px rgba(0, 0, 0, .8)',
    "font-family:';display:none;'",
    'font-size:8px;color:#999',
    'font-size:x-small',
    'font-size:0;font-size:var(--unknown)',
    'color:#fff;background:#036',
    'color:#fff;background:url(a;b.png) #fff',
    'color:transparent;background:linear-gradient(red,blue);background-clip:text',
    'height:0',
    'height:0;padding-bottom:50%;overflow:hidden',
    'left:-9999px',
    'margin:-20px auto',
    'clip:rect(0,0,0,0)',
  ].map(styled),
  sheet('.a{display:none}@media only screen and (max-width:480px){div[class~=a]{display:block!important}}'),
  sheet('@media (max-width:480px){.a{display:none}}'),
  sheet('.a{color:#fff}@media (prefers-color-scheme:dark){body{background:#000}}'),
  sheet('.a{display:none}body div.b{display:block}'),
  sheet('.z .a,.a::before,.a:hover{display:none}'),
  sheet('.a{display:none}@media (hover:hover){.a{display:block}}'),
  sheet('@supports (display:nonsense){.a{display:none}}'),
  sheet('.a,:nonsense{display:none}'),
  sheet('/* .a{display:none} */@media print{.a{display:none}}@keyframes k{div{opacity:0}}'),
  ...[
    '<div style="font-size:0"><div style="font-size:14px">Roses</div></div>',
    '<table><td style="font-size:0;line-height:0"><font size=2>Roses</table>',
    '<div style="font-size:0"><p style="font:bold 1rem/1.2 Arial">Roses</div>',
    '<div style="visibility:hidden"><b style="visibility:visible">Roses</b></div>',
    '<div style="color:#fff"><a href=#>Roses</a></div>',
    '<body bgcolor=black text=white>Roses',
    '<table><td background=a.png style="color:#fff">Roses</table>',
    '<table><td style="height:0;overflow:hidden">Roses</table>',
    '<div hidden style="display:block">Roses</div>',
    '<p hidden>Preview<div>Roses</div>',
    '<table><td hidden><b>Preview<td>Roses</table>',
    '<font color=white><p>Preview</font>Roses',
    '<td hidden>Roses',
    '<div style="font-size:0"><table><td>Roses</table></div>',
    '<div style="text-indent:-9999px">Logo<br>Roses</div>',
    '<div style="height:0;overflow:hidden"><p style="position:absolute">Roses</div>',
    '<div style="position:relative;left:-9999px"><p style="position:relative;left:9999px">Roses</div>',
    '<table hidden>Roses</table>',
    '<img hidden>Roses',
    '<!-- <style>p{display:none}</style> --><p>Roses',
    '<style media=print>p{display:none}</style><p>Roses',
    '<!--[if !mso]><!-->Roses<!--<![endif]-->',
    '<!-- --!>Roses',
    '<![CDATA[>Roses',
    '<svg><title/></svg>Roses',
    '<svg><style></svg>Roses',
    '<svg><defs><p>Roses',
    '<head><title/><body>Roses',
    '<noscript>Roses</noscript>',
    'R<x>o</x>s<b hidden>zz</b>e&#8203;s',
  ].map(tags),
])('text that shows with %s is read', async (_, shown) => {
  expect((await read(shown)).text).toBe('Roses');
});

test('what only some programs show does not outweigh what all show', async () => {
  const offer = 'Cheap pills. '.repeat(10).trim();
  expect((await read(`<noscript>Roses</noscript>${offer}`)).text).toBe(offer);
});

test('an excerpt says how the HTML is made, counting only what is shown', async () => {
  const { makeup } = await read(
    `<div hidden>Roses<a href="https://good.example"><img alt=No></a></div><img width=1 height=1>
     <a href="HTTP://bank.example@Thief.example/a"><img alt="Sign in"></a> <a href="http://thief.example">www.bank.example</a>`,
  );
  expect(makeup).toMatchObject({
    visibleLength: 16,
    hiddenLength: 5,
    images: 1,
    altText: 'Sign in',
    links: [{ origin: 'http://thief.example', count: 2 }],
    misleadingLinks: [{ shown: 'www.bank.example', host: 'thief.example' }],
  });
});

test('the hosts of links do not fill the excerpt before the text comes', async () => {
  const links = Array.from({ length: 300 }, (_, n) => `<a href="https://host-${n}.example"><img></a>`);
  expect((await read(`${links.join('')}Cheap pills`)).text).toMatch(/Cheap pills$/);
});
