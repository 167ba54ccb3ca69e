import { type Fault, faultOf } from '../../base/failure.ts';
import type { Config } from '../../config/account.ts';
import type { ListName } from '../../config/lists.ts';
import { editList, listEntriesFor } from '../../review/lists.ts';
import { entriesCovering } from '../../senders/trust.ts';
import { faultMarkup, html, linkTo, type Markup, type Query } from '../markup.ts';
import { queryOf, type Row } from './rows.ts';

/** A change to the allow or block list that a row offers. */
export interface Offer {
  list: ListName;
  entry: string;
  remove: boolean;
}

const LISTS = ['block', 'allow'] as const;

function offersFor({ account, event: { sender } }: Row): Offer[] {
  // A sender who leaves out the part before the @ must not pass a whole domain off as an address.
  if (!/^[^@\s]+@[^@\s]+$/.test(sender)) return [];
  const { address, domain } = listEntriesFor(sender);
  return LISTS.flatMap((list): Offer[] => {
    const listed = entriesCovering(account[list], sender);
    if (listed.length > 0) return [...new Set(listed)].map((entry) => ({ list, entry, remove: true }));
    return [address, domain ?? []].flat().map((entry) => ({ list, entry, remove: false }));
  });
}

function verbOf({ list, remove }: Offer): string {
  return list === 'block' ? (remove ? 'Unblock' : 'Block') : remove ? 'Stop allowing' : 'Allow';
}

function button(row: Row, offer: Offer, everywhere = false): Markup {
  const { list, entry, remove } = offer;
  const query = { ...queryOf(row), list, entry, remove: remove ? '1' : '', everywhere: everywhere ? '1' : '' };
  return html`<form method="post" action="${linkTo('list', query)}">
<button>${verbOf(offer)} <bdi>${entry}</bdi>${everywhere && ' for every account'}</button></form>`;
}

export function listButtons(row: Row): Markup {
  return html`<div class="lists">${offersFor(row).map((offer) => button(row, offer))}</div>`;
}

/** A correction does not change a list, which will go on deciding the sender's mail the other way. */
export function standingEntries(row: Row, list: ListName): Markup | undefined {
  const offers = offersFor(row).filter((offer) => offer.list === list && offer.remove);
  // The longer of two entries is the narrower, and decides. `allow` wins a tie.
  const lengthOn = (name: ListName): number => entriesCovering(row.account[name], row.event.sender)[0]?.length ?? 0;
  const deciding = lengthOn('block') > lengthOn('allow') ? 'block' : 'allow';
  if (offers.length === 0 || deciding !== list) return undefined;
  const text =
    list === 'block'
      ? 'The sender is still blocked, so their next mail goes to Junk.'
      : 'The sender is still allowed, so their next mail stays in the inbox.';
  return html`<div class="waiting"><p>${text}</p>${offers.map((offer) => button(row, offer))}</div>`;
}

function doneText({ list, entry, remove }: Offer): Markup {
  const who = html`<bdi>${entry}</bdi>`;
  if (remove) return html`${who} is no longer ${list === 'block' ? 'blocked' : 'allowed'}.`;
  return list === 'block'
    ? html`New mail from ${who} now goes to Junk.`
    : html`New mail from ${who} now stays in the inbox.`;
}

/** Makes the change that a button asked for, and says what came of it. */
export async function changeList(config: Config, row: Row, query: Query): Promise<{ ok: boolean; outcome: Markup }> {
  const offer = offersFor(row).find(
    ({ list, entry, remove }) => list === query.list && entry === query.entry && remove === Boolean(query.remove),
  );
  if (!offer)
    return { ok: false, outcome: html`<p class="waiting">The lists have changed since this page was loaded.</p>` };
  const edit = (account?: string): Promise<Fault | undefined> =>
    editList(config, { ...offer, senders: [offer.entry], account }).then(() => undefined, faultOf);
  let fault = await edit(query.everywhere ? undefined : row.account.name);
  const isShared = fault?.code === 'in-defaults';
  if (isShared && config.accounts.length === 1) fault = await edit();
  if (!fault) return { ok: true, outcome: html`<p class="fine">${doneText(offer)}</p>` };
  if (!isShared) return { ok: false, outcome: html`<p class="bad">${faultMarkup(fault)}</p>` };
  return { ok: false, outcome: html`<div class="waiting"><p>${fault.cause}.</p>${button(row, offer, true)}</div>` };
}
