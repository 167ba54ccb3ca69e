import { domainToUnicode } from 'node:url';
import leven from 'leven';
import { hostOf, registeredDomain } from './address.ts';
import { runsOf, skeletonOf } from './names.ts';

export interface KnownDomain {
  domain: string;
  /** `north-bank` for `north-bank.co.uk`. */
  label: string;
  /** The skeletons, without blanks, of the label and of the display name that its mail has. */
  shape: string;
  name: string;
}

/** In a shorter name one changed letter gives another firm's, and a word may well begin or end with it. */
const MIN_LENGTH = { changed: 5, joined: 4, any: 3 };
const MAX_NAME_WORDS = 6;

/** Words that make a name sound like a firm's department, where any other word makes it another firm's. */
const DEPARTMENTS = `
  access account alert app auth aviso bank banking billing card care center centre client cliente compte confirm conta
  cuenta customer delivery department desk dienst email eu fraud get help helpdesk hilfe id inc info invoice konto kunden login
  mail member message my net news notice notification notify office official online order parcel pay payment portal
  protect protection recovery refund reward safe safety secure securite security seguridad service servicio sicherheit
  signin soporte statement support team tracking uk update us usa verification verify wallet web
`;
const DEPARTMENT = new RegExp(`^(?:(?:${DEPARTMENTS.trim().split(/\s+/).map(skeletonOf).join('|')})s?){1,3}$`);

/** Many firms send from their name with one of these joined to it. */
const MAIL = ['mail', 'email', 'mails', 'emails'].map(skeletonOf);

const joined = (text: string): string => skeletonOf(text).replaceAll(' ', '');
const labelOf = (domain: string): string => (domainToUnicode(domain) || domain).split('.')[0] ?? '';

export function knownDomain(domain: string, displayName: string): KnownDomain {
  const label = labelOf(domain);
  return { domain, label, shape: joined(label), name: joined(displayName) };
}

/** A firm can have a top-level domain to itself, as in `card.apple`. */
const hasOwnSuffix = (domain: string, known: KnownDomain): boolean => domain.endsWith(`.${known.label}`);

/** One letter added, dropped or replaced, or two neighbours swapped. */
function differsByALetter(one: string, other: string): boolean {
  const distance = leven(one, other);
  if (distance !== 2) return distance < 2;
  const at = [...one].findIndex((letter, index) => letter !== other[index]);
  return `${one.slice(0, at)}${one[at + 1]}${one[at]}${one.slice(at + 2)}` === other;
}

/** Whether `label` is the known name and another word. `isSpeltOut` says that the display name has that word too. */
function addsAWord(label: string, known: string, isSpeltOut: boolean): boolean {
  const shape = joined(label);
  const added = shape.replace(known, '');
  const runs = runsOf(skeletonOf(label), MAX_NAME_WORDS);
  if (added === shape) {
    // It may have a changed letter as well.
    const changed = known.length >= MIN_LENGTH.changed && runs.find((run) => differsByALetter(run, known));
    return Boolean(changed && DEPARTMENT.test(shape.replace(changed, '')));
  }
  const standsApart = runs.includes(known);
  if (MAIL.includes(added)) return standsApart;
  const isNumbered = joined(label.replace(/^\d+|\d+$/g, '')) === known;
  if (isNumbered || DEPARTMENT.test(added)) return standsApart || known.length >= MIN_LENGTH.joined;
  // "Chase Plumbing" at chase-plumbing.example goes by a name of its own, and birches.example is no birch.example.
  return standsApart && !isSpeltOut;
}

/** The known domain that the domain of `address` is made to look like, if the display name uses that one's name too. */
export function imitatedBy(address: string, displayName: string, known: KnownDomain[]): string | undefined {
  const domain = registeredDomain(address);
  const label = labelOf(domain);
  // Firms have their name under many suffixes.
  if (known.length === 0 || known.some((other) => other.label === label)) return undefined;
  const [shape, name] = [joined(label), joined(displayName)];
  const runs = new Set(runsOf(skeletonOf(displayName), MAX_NAME_WORDS));
  return known.find((other) => {
    if (other.shape.length < MIN_LENGTH.any || hasOwnSuffix(domain, other)) return false;
    // Without a display name a reader is shown the address.
    if (name === '') return shape === other.shape;
    if (!runs.has(other.shape) && !(other.name && runs.has(other.name))) return false;
    if (shape === other.shape || `.${hostOf(address)}`.includes(`.${other.domain}.`)) return true;
    if (other.shape.length >= MIN_LENGTH.changed && differsByALetter(shape, other.shape)) return true;
    return addsAWord(label, other.shape, runs.has(shape));
  })?.domain;
}
