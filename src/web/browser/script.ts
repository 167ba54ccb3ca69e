// Every link and form works without this script. It keeps the reader in their place, and adds the keys.

// The cookie is not sent to the bare address, so the way from there is kept where only this port can read it.
const home = localStorage.getItem('home');
const folder = new URL('.', location.href).href;
if (!document.querySelector('#locked')) localStorage.setItem('home', folder);
else if (home && new URL('..', home).href === folder && !location.search.includes('token=')) {
  location.replace(location.href.replace(folder, home));
}

const allRows = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>('.row')];

/** A part that every row has. */
const partOf = (row: Element, selector: string): HTMLElement => row.querySelector(selector) as HTMLElement;

function complain(row: HTMLElement, text: string): void {
  const line = Object.assign(document.createElement('p'), { className: 'bad', textContent: text });
  partOf(row, '.outcome').replaceChildren(line);
}

/** Gives the row as the server now draws it. */
async function ask(row: HTMLElement, url: string, method: string): Promise<Element | null> {
  if (row.ariaBusy === 'true') return null;
  row.ariaBusy = 'true';
  try {
    const answer = new DOMParser().parseFromString(await (await fetch(url, { method })).text(), 'text/html');
    const fresh = answer.querySelector('.row');
    if (!fresh) complain(row, (answer.querySelector('main p') ?? answer.body).textContent);
    return fresh;
  } catch {
    complain(row, 'mailsweep did not answer. Try again when it is running.');
    return null;
  } finally {
    row.ariaBusy = 'false';
  }
}

async function toggle(row: HTMLElement, link: HTMLAnchorElement): Promise<void> {
  const open = row.querySelector('.why');
  if (open) open.remove();
  else {
    const fresh = await ask(row, link.href, 'GET');
    if (fresh) row.append(partOf(fresh, '.why'));
  }
  link.ariaExpanded = String(row.querySelector('.why') !== null);
}

async function correct(row: HTMLElement, form: HTMLFormElement): Promise<void> {
  const fresh = await ask(row, form.action, 'POST');
  if (!fresh) return;
  if (form.contains(document.activeElement)) partOf(row, '.subject').focus();
  partOf(row, '.outcome').replaceChildren(...partOf(fresh, '.outcome').childNodes);
  if (row.querySelector('.outcome .fine')) row.querySelector('.why')?.remove();
  partOf(row, '.subject').ariaExpanded = String(row.querySelector('.why') !== null);
  for (const same of allRows().filter(({ dataset }) => dataset.message === row.dataset.message)) {
    partOf(same, '.act').replaceWith(partOf(fresh, '.act').cloneNode(true));
  }
}

document.addEventListener('click', (event) => {
  const target = event.target as Element;
  // The second half of a double click must not land on the opposite button.
  if (target.closest('.act') && event.detail > 1) event.preventDefault();
  const row = target.closest<HTMLElement>('.row');
  const link = target.closest<HTMLAnchorElement>('.subject');
  if (!row || !link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void toggle(row, link);
});

document.addEventListener('submit', (event) => {
  const form = event.target as HTMLFormElement;
  const row = form.closest<HTMLElement>('.row');
  if (!row) return;
  event.preventDefault();
  void correct(row, form);
});

document.addEventListener('keydown', (event) => {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches('input, select')) return;
  const row = target.closest<HTMLElement>('.row');
  const step = { j: 1, k: -1 }[event.key];
  const button = { n: 'button.not-spam', s: 'button.spam' }[event.key];
  if (step) allRows()[row ? allRows().indexOf(row) + step : 0]?.querySelector<HTMLElement>('.subject')?.focus();
  else if (button && !event.repeat) row?.querySelector<HTMLElement>(button)?.click();
  else return;
  event.preventDefault();
});
