/** Every link and form works without this. It keeps the reader in their place, and adds the keys. */
export const SCRIPT = `
// The cookie is not sent to the bare address, so the way from there is kept where only this port can read it.
const home = localStorage.getItem('home');
const folder = location.pathname.slice(0, location.pathname.indexOf('/', 1) + 1);
if (!document.querySelector('#locked')) localStorage.setItem('home', folder);
else if (home && !folder && !location.search.includes('token=')) {
  location.replace(home + location.pathname.slice(1) + location.search);
}

const allRows = () => [...document.querySelectorAll('.row')];

function complain(row, text) {
  const line = Object.assign(document.createElement('p'), { className: 'bad', textContent: text });
  row.querySelector('.outcome').replaceChildren(line);
}

/** Gives the row as the server now draws it. */
async function ask(row, url, method) {
  if (row.ariaBusy === 'true') return;
  row.ariaBusy = 'true';
  try {
    const answer = new DOMParser().parseFromString(await (await fetch(url, { method })).text(), 'text/html');
    const fresh = answer.querySelector('.row');
    if (!fresh) complain(row, answer.querySelector('main p')?.textContent ?? answer.body.textContent);
    return fresh;
  } catch {
    complain(row, 'mailsweep did not answer. Start it again, and open the link that it prints.');
  } finally {
    row.ariaBusy = 'false';
  }
}

async function toggle(row, link) {
  const open = row.querySelector('.why');
  if (open) open.remove();
  else {
    const fresh = await ask(row, link.href, 'GET');
    if (fresh) row.append(fresh.querySelector('.why'));
  }
  link.ariaExpanded = String(row.querySelector('.why') !== null);
}

async function correct(row, form) {
  const fresh = await ask(row, form.action, 'POST');
  if (!fresh) return;
  if (form.contains(document.activeElement)) row.querySelector('.subject').focus();
  row.querySelector('.outcome').replaceChildren(...fresh.querySelector('.outcome').childNodes);
  if (row.querySelector('.outcome .fine')) row.querySelector('.why')?.remove();
  row.querySelector('.subject').ariaExpanded = String(row.querySelector('.why') !== null);
  for (const same of allRows().filter(({ dataset }) => dataset.message === row.dataset.message)) {
    same.querySelector('.act').replaceWith(fresh.querySelector('.act').cloneNode(true));
  }
}

document.addEventListener('click', (event) => {
  const { target, detail, ctrlKey, metaKey, shiftKey } = event;
  // The second half of a double click must not land on the opposite button.
  if (target.closest('.act') && detail > 1) event.preventDefault();
  if (!target.matches('.subject, .subject *') || ctrlKey || metaKey || shiftKey) return;
  event.preventDefault();
  toggle(target.closest('.row'), target.closest('.subject'));
});

document.addEventListener('submit', (event) => {
  const row = event.target.closest('.row');
  if (!row) return;
  event.preventDefault();
  correct(row, event.target);
});

document.addEventListener('keydown', (event) => {
  const { target, key, repeat, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey || target.matches('input, select')) return;
  const row = target.closest('.row');
  const step = { j: 1, k: -1 }[key];
  const button = { n: 'button.not-spam', s: 'button.spam' }[key];
  if (step) allRows()[row ? allRows().indexOf(row) + step : 0]?.querySelector('.subject').focus();
  else if (button && !repeat) row?.querySelector(button)?.click();
  else return;
  event.preventDefault();
});
`;
