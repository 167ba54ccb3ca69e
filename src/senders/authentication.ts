import type { Origin } from '../mail/origin.ts';
import { registeredDomain } from './address.ts';
import { type AuthResult, parseAuthResults } from './auth-grammar.ts';

/** The `Authentication-Results` fields that stand at one place among the `Received` fields under one id. */
export interface Block {
  /** The number of `Received` fields above it. */
  hop: number;
  /** The registered domain of the id: a provider has many servers, and iCloud has a name for each check. */
  id: string;
  fields: AuthResult[][];
}

export interface Authentication {
  /** DMARC passed for the domain in `From`, or DKIM or SPF passed for it. */
  verified: boolean;
  /** DMARC failed. */
  failed: boolean;
  /** The domains and bounce addresses for which DKIM or SPF passed, whatever `From` says. */
  passes: string[];
}

/** Each message is asked about several times. */
const parsed = new WeakMap<object, Block[]>();

/** Topmost first. */
export function blocksOf({ authResults = [] }: Origin): Block[] {
  const known = parsed.get(authResults) ?? parseBlocks(authResults);
  parsed.set(authResults, known);
  return known;
}

function parseBlocks(authResults: NonNullable<Origin['authResults']>): Block[] {
  const blocks = new Map<string, Block>();
  for (const { value, hop } of authResults) {
    const report = parseAuthResults(value);
    // OpenDMARC can add the job to its id, and a bare name is one numbered machine among many.
    const [host = ''] = report.id.split('/');
    const id = registeredDomain(host) || host.slice(0, 64).replace(/\d+/g, '0');
    const block = blocks.get(`${hop} ${id}`) ?? { hop, id, fields: [] };
    block.fields.push(report.results);
    blocks.set(`${hop} ${id}`, block);
  }
  return [...blocks.values()];
}

/** A message has one result of DMARC and one of SPF. A second field that gives another is not the server's. */
function firstResults(fields: AuthResult[][], wanted: string): AuthResult[] {
  const results = fields.map((field) => field.filter(({ method }) => method === wanted));
  return results.find(({ length }) => length > 0) ?? [];
}

function passesIn(fields: AuthResult[][]): string[] {
  const isPass = ({ result }: AuthResult): boolean => result === 'pass';
  // Some servers write a field for each signature, and one for SPF's check of the HELO name.
  const dkim = fields.flat().filter(({ method }) => method === 'dkim');
  const signers = (dkim[0]?.result === 'none' ? [] : dkim)
    .filter(isPass)
    .map(({ properties }) => properties.get('header.d') ?? properties.get('header.i'));
  const spf = fields.flat().find(({ method, properties }) => method === 'spf' && properties.has('smtp.mailfrom'));
  return [...signers, spf && isPass(spf) ? spf.properties.get('smtp.mailfrom') : undefined].flatMap((at) => at || []);
}

/**
 * What `own`, the blocks that the owner's servers wrote, say of mail from `domain`. Where they say nothing of DMARC,
 * a failure in the topmost block is believed: a sender who wrote that harms only their own message.
 */
export function authenticate(domain: string, own: Block[], topmost: Block | undefined): Authentication {
  const fields = own.flatMap((block) => block.fields);
  const dmarc = firstResults(fields, 'dmarc');
  const reported = dmarc.length > 0 ? dmarc : firstResults(topmost?.fields ?? [], 'dmarc');
  const failed = reported.some(({ result }) => result === 'fail');
  const passes = passesIn(fields);
  const passedDmarc = dmarc.every(({ result }) => result === 'pass')
    ? dmarc.map(({ properties }) => properties.get('header.from') ?? domain)
    : [];
  const aligned = [...passedDmarc, ...passes].some((name) => registeredDomain(name) === domain);
  return { verified: domain !== '' && aligned && !failed, failed, passes };
}
