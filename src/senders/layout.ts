import { DAY } from '../base/time.ts';
import type { Origin } from '../mail/origin.ts';
import type { Route, Vote } from '../store/senders.ts';
import { registeredDomain } from './address.ts';
import type { AuthResult } from './auth-grammar.ts';
import type { Block } from './authentication.ts';

const MAX_ROUTES = 8;
const MAX_VOTES = 60;
/** The layout is that of the domains that wrote last. */
const VOTERS = { least: 3, enough: 5, most: 25, within: 30 * DAY };
/** A place or a check that is not the usual one still counts if this share of the voters, and two, have seen it. */
const UNUSUAL_SHARE = 0.1;
const MAX_BLOCKS = 4;
const METHODS = ['dkim', 'dmarc', 'spf'];

/** What is believed of one route. */
interface Belief {
  /** `hop id` of the blocks that most mail has. */
  usual: Set<string>;
  /** `hop id` of other places where the topmost block with a usual id is found: Microsoft's hops vary in number. */
  shifted: Set<string>;
  /** `id method` of the checks that a server reports. */
  methods: Set<string>;
}

/** The server that delivered a message, by the one `Received` field that no sender can write. */
function routeOf({ receivedBy = '' }: Origin): string {
  // Gmail gives an IPv6 address, and others the bare name of one machine among many.
  return registeredDomain(receivedBy) || (receivedBy.includes(':') ? 'address' : 'unnamed');
}

function shapeOf(blocks: Block[]): Vote['blocks'] {
  return blocks.slice(0, MAX_BLOCKS).map(({ hop, id, fields }) => ({
    hop,
    id,
    methods: METHODS.filter((wanted) => fields.flat().some(({ method }) => method === wanted)),
  }));
}

/**
 * Mail that nobody has read may be forged in the name of a domain that votes. Its blocks count only where they were
 * before, above every `Received`, or if the old ones are gone, which no sender can bring about.
 */
function beyondForging(blocks: Block[], { blocks: before }: Vote): Block[] {
  const wasThere = ({ hop, id }: Block): boolean => before.some((old) => old.hop === hop && old.id === id);
  const isReplaced = before.length > 0 && !blocks.some(wasThere);
  return blocks.filter((block) => isReplaced || block.hop === 0 || wasThere(block));
}

/** A domain that has written on two days. Spam that the owner has read comes from domains that are used once. */
const isRegular = ({ first, last }: Vote): boolean => last - first >= DAY;

function votersAmong(votes: Vote[]): Vote[] {
  const newestFirst = votes.toSorted((a, b) => b.last - a.last);
  const since = (newestFirst[0]?.last ?? 0) - VOTERS.within;
  const recent = newestFirst.filter(({ last }, index) => last >= since || index < VOTERS.enough);
  const regulars = recent.filter(isRegular);
  return (regulars.length >= VOTERS.enough ? regulars : recent).slice(0, VOTERS.most);
}

function beliefOf(votes: Vote[]): Belief {
  const voters = votersAmong(votes);
  const heldBy = (least: number, keysOf: (blocks: Vote['blocks']) => string[]): Set<string> => {
    const counts = new Map<string, number>();
    for (const key of voters.flatMap(({ blocks }) => [...new Set(keysOf(blocks))])) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    return new Set([...counts.keys()].filter((key) => (counts.get(key) ?? 0) >= least));
  };
  const most = Math.max(Math.floor(voters.length / 2) + 1, VOTERS.least);
  const some = Math.max(UNUSUAL_SHARE * voters.length, 2);
  const ids = heldBy(most, (blocks) => blocks.map(({ id }) => id));
  const topmost = (blocks: Vote['blocks']): Vote['blocks'] =>
    [...ids].flatMap((id) => blocks.find((block) => block.id === id) ?? []);
  return {
    usual: heldBy(most, (blocks) => blocks.map(({ hop, id }) => `${hop} ${id}`)),
    shifted: heldBy(some, (blocks) => topmost(blocks).map(({ hop, id }) => `${hop} ${id}`)),
    methods: heldBy(some, (blocks) => blocks.flatMap(({ id, methods }) => methods.map((method) => `${id} ${method}`))),
  };
}

/**
 * Some servers write just above the sender's own fields, so a sender can add to a block. The server's part ends with
 * the last field that is the first to report one of its checks.
 */
function serversPart({ id, fields }: Block, { methods }: Belief): AuthResult[][] {
  const firsts = METHODS.filter((method) => methods.has(`${id} ${method}`)).map((wanted) =>
    fields.findIndex((field) => field.some(({ method }) => method === wanted)),
  );
  return fields.slice(0, Math.max(0, ...firsts) + 1);
}

/**
 * Where the owner's servers write `Authentication-Results`. Each domain whose mail the owner keeps has one vote, for
 * the layout of its latest message, so no flood of spam can teach one. Each route has a layout of its own, so a former
 * provider's says nothing of what a new one delivers.
 */
export class Layout {
  readonly #routes: Route[];
  readonly #beliefs = new Map<string, Belief>();

  /** It changes `routes` in place. */
  constructor(routes: Route[]) {
    this.#routes = routes;
  }

  /** Mail that is not `kept` can only renew the vote of a domain that has one. */
  vote(origin: Origin, blocks: Block[], at: number, kept: boolean): void {
    const domain = registeredDomain(origin.sender);
    // Excerpts of the first version have lost these fields, which is not to say that the mail had none.
    if (!domain || !origin.authResults) return;
    const name = routeOf(origin);
    const route = this.#routes.find((other) => other.name === name) ?? { name, votes: [] };
    const vote = route.votes.find((other) => other.domain === domain);
    if (!vote && !kept) return;
    if (!vote) route.votes.push({ domain, first: at, last: at, blocks: shapeOf(blocks) });
    else if (at < vote.last) vote.first = Math.min(vote.first, at);
    else Object.assign(vote, { last: at, blocks: shapeOf(kept ? blocks : beyondForging(blocks, vote)) });
    this.#beliefs.delete(name);
    if (!this.#routes.includes(route)) this.#routes.push(route);
    this.#trim(route);
  }

  #trim({ votes }: Route): void {
    // A regular outlasts the newcomers of the following month.
    const worth = (vote: Vote): number => vote.last + (isRegular(vote) ? VOTERS.within : 0);
    if (votes.length > MAX_VOTES) votes.sort((a, b) => worth(b) - worth(a)).pop();
    const latest = (route: Route): number => Math.max(...route.votes.map(worth));
    if (this.#routes.length <= MAX_ROUTES) return;
    const [dropped] = this.#routes.sort((a, b) => latest(b) - latest(a)).splice(MAX_ROUTES);
    this.#beliefs.delete(dropped?.name ?? '');
  }

  /** What of `blocks` the owner's servers wrote, topmost first. */
  ownBlocks(origin: Origin, blocks: Block[]): Block[] {
    const route = this.#routes.find(({ name }) => name === routeOf(origin));
    if (!route || blocks.length === 0) return [];
    const belief = this.#beliefs.get(route.name) ?? beliefOf(route.votes);
    this.#beliefs.set(route.name, belief);
    const topmost = (block: Block): Block => blocks.find(({ id }) => id === block.id) ?? block;
    const isAt = (places: Set<string>, { hop, id }: Block): boolean => places.has(`${hop} ${id}`);
    // Below a server's block in an unusual place, the usual place is the sender's to fill.
    const isOwn = (block: Block): boolean =>
      block === topmost(block)
        ? isAt(belief.usual, block) || isAt(belief.shifted, block)
        : isAt(belief.usual, block) && isAt(belief.usual, topmost(block));
    return blocks.filter(isOwn).map((block) => ({ ...block, fields: serversPart(block, belief) }));
  }
}
