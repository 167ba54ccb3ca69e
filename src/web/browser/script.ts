// Every link and form works without this script. It keeps the reader in their place, and adds the keys.

/** A wait that lasts this long is put into words. */
const PATIENCE_MS = 1000;
/** A button that has just taken another's place ignores taps for this long: they were meant for the other. */
const SETTLE_MS = 1000;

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

const queues = new WeakMap<Element, Promise<void>>();

/** What is asked of a row while it is loading is done afterwards, in order. */
function inTurn(row: HTMLElement, work: () => Promise<void>): void {
  queues.set(row, (queues.get(row) ?? Promise.resolve()).then(work).catch(reportError));
}

function say(row: HTMLElement, className: string, textContent: string): void {
  partOf(row, '.outcome').replaceChildren(Object.assign(document.createElement('p'), { className, textContent }));
}

/** Gives the row as the server now draws it. */
async function ask(row: HTMLElement, url: string, method: string): Promise<Element | null> {
  const outcome = partOf(row, '.outcome');
  const said = [...outcome.childNodes];
  const timer = setTimeout(() => say(row, 'waiting', 'Waiting for the mail server…'), PATIENCE_MS);
  row.ariaBusy = 'true';
  try {
    const answer = new DOMParser().parseFromString(await (await fetch(url, { method })).text(), 'text/html');
    const fresh = answer.querySelector('.row');
    if (fresh) outcome.replaceChildren(...said);
    else say(row, 'bad', (answer.querySelector('main p') ?? answer.body).textContent);
    return fresh;
  } catch {
    say(row, 'bad', 'mailsweep did not answer. When it is running, reload the page to see where this message is.');
    return null;
  } finally {
    clearTimeout(timer);
    row.ariaBusy = 'false';
  }
}

function showWhy(row: HTMLElement, why: Element | null): void {
  row.querySelector('.why')?.remove();
  if (why) row.append(why);
  partOf(row, '.subject').ariaExpanded = String(why !== null);
  if (why && row.contains(document.activeElement)) row.scrollIntoView({ block: 'nearest' });
}

async function toggle(row: HTMLElement, url: string): Promise<void> {
  const fresh = row.querySelector('.why') ? null : await ask(row, url, 'GET');
  showWhy(row, fresh?.querySelector('.why') ?? null);
}

function holdButtons(part: Element): void {
  for (const button of part.querySelectorAll('button')) {
    button.disabled = true;
    setTimeout(() => button.removeAttribute('disabled'), SETTLE_MS);
  }
}

/** Sends one of a row's forms, unless an earlier answer has replaced it. */
async function send(row: HTMLElement, form: HTMLFormElement | null | undefined): Promise<void> {
  const fresh = form?.isConnected && (await ask(row, form.action, 'POST'));
  if (!fresh) return;
  if (form.contains(document.activeElement)) partOf(row, '.subject').focus({ preventScroll: true });
  partOf(row, '.outcome').replaceChildren(...partOf(fresh, '.outcome').childNodes);
  const lists = fresh.querySelector('.lists');
  if (lists) row.querySelector('.lists')?.replaceWith(lists);
  else if (row.querySelector('.outcome .fine')) showWhy(row, null);
  for (const same of allRows().filter(({ dataset }) => dataset.message === row.dataset.message)) {
    partOf(same, '.act').replaceWith(partOf(fresh, '.act').cloneNode(true));
    holdButtons(same);
  }
  partOf(row, '.outcome').scrollIntoView({ block: 'nearest' });
}

document.addEventListener('click', (event) => {
  const target = event.target as Element;
  // A touch screen cannot point at a bar to see its title.
  const tip = target.closest('svg g')?.querySelector('title');
  if (tip) partOf(tip.closest('figure') as Element, 'output').textContent = tip.textContent;
  const row = target.closest<HTMLElement>('.row');
  const link = target.closest<HTMLAnchorElement>('.subject');
  if (!row || !link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.focus({ preventScroll: true });
  inTurn(row, () => toggle(row, link.href));
});

document.addEventListener('submit', (event) => {
  const form = event.target as HTMLFormElement;
  if (form.matches('.retry')) {
    partOf(form, 'span').textContent = 'Sweeping…';
    partOf(form, 'button').toggleAttribute('disabled', true);
  }
  const row = form.closest<HTMLElement>('.row');
  if (!row) return;
  event.preventDefault();
  inTurn(row, () => send(row, form));
});

document.addEventListener('keydown', (event) => {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches('input, select')) return;
  const row = target.closest<HTMLElement>('.row');
  const step = { j: 1, k: -1 }[event.key];
  const button = { n: '.act .not-spam', s: '.act .spam' }[event.key];
  if (step) allRows()[row ? allRows().indexOf(row) + step : 0]?.querySelector<HTMLElement>('.subject')?.focus();
  else if (row && button && !event.repeat) inTurn(row, () => send(row, row.querySelector(button)?.closest('form')));
  else return;
  event.preventDefault();
});

// Going back shows the page as it was left, with the next search typed into it.
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) document.querySelector<HTMLFormElement>('.search')?.reset();
});
