import { isUtf8 } from 'node:buffer';
import { type AuthField, traceOf, withoutComments } from './auth-results.ts';
import { fieldOf, fieldsOf, oneLine } from './header.ts';
import { mailboxesIn } from './mime.ts';
import { remembered } from './remembered.ts';

/** What the header alone says of who sent a message. Addresses are in lower case. What a message lacks is empty. */
export interface Origin {
  /** The `From` address. */
  sender: string;
  /** The mailing list, or else the sender (its `@domain`, if the rest is a serial number): its mail is alike. */
  source: string;
  /** The display name in `From`, decoded. Lessons of the first version lack this and all below. */
  name?: string;
  replyTo?: string;
  returnPath?: string;
  listId?: string;
  /** Whether it has `List-Unsubscribe`. */
  unsubscribe?: boolean;
  /** The `d=` of each `DKIM-Signature`. These are claims: nothing here checks them. */
  signers?: string[];
  /** Topmost first. */
  authResults?: AuthField[];
  /** The number of `Received` fields. */
  hops?: number;
  /** The host after `by` in the topmost of them. */
  receivedBy?: string;
  /** It came through a list that members can post to, as against a newsletter. */
  listPost?: boolean;
  /** It has a field that says it was forwarded or redirected. */
  forwarded?: boolean;
}

const MAX_FIELD_LENGTH = 4096;
const MAX_NAME_LENGTH = 256;
const MAX_SIGNERS = 4;
/** A bulk sender's mailbox name that changes with each message. */
const SERIAL_NAME = /^(?=[^@]*\d)[^@]{21,}/;
const DISCUSSION = /(?:^|\n)(?:mailing-list|x-beenthere)[ \t]*:/i;
const FORWARDED = /(?:^|\n)(?:x-forwarded-(?:to|for)|resent-(?:from|to))[ \t]*:/i;
const BARE_ADDRESS = /^<?([\w.+=-]+@(?!.*xn--)[\w.-]+)>?$/i;

type Mailbox = ReturnType<typeof mailboxesIn>[number];

const parsed = remembered((field): Mailbox[] => {
  const bare = BARE_ADDRESS.exec(field)?.[1];
  if (bare) return [{ address: bare, name: '' }];
  const bytes = Buffer.from(field, 'latin1');
  return field ? mailboxesIn(isUtf8(bytes) ? bytes.toString() : field) : [];
});

/** The mailboxes in the topmost field of that name, such as `To` or `Resent-From`. An address may be empty. */
export function mailboxesOf(header: string, name: string): Mailbox[] {
  const field = fieldOf(header, name) ?? '';
  const whole = field.length > MAX_FIELD_LENGTH ? field.slice(0, field.lastIndexOf(',', MAX_FIELD_LENGTH) + 1) : field;
  return parsed(whole).map((mailbox) => ({
    address: mailbox.address.toLowerCase().slice(-MAX_NAME_LENGTH),
    name: oneLine(mailbox.name),
  }));
}

export function addressesIn(header: string, name: string): string[] {
  return mailboxesOf(header, name).flatMap(({ address }) => address || []);
}

function authorOf(header: string): Mailbox {
  const field = fieldOf(header, 'From') ?? '';
  // Cut short, a display name could pass for the address, which is what comes last.
  const last = (): string =>
    withoutComments(field)
      .trimEnd()
      .slice(-MAX_NAME_LENGTH)
      .replace(/^.*[ <]|>$/g, '');
  const mailboxes =
    field.length > MAX_FIELD_LENGTH ? mailboxesOf(`From: <${last()}>`, 'From') : mailboxesOf(header, 'From');
  return mailboxes.find(({ address }) => address) ?? mailboxes[0] ?? { address: '', name: '' };
}

function listIdOf(header: string): string {
  const field = fieldOf(header, 'List-Id') ?? '';
  return (/<([^<>]*)>/.exec(field)?.[1] ?? field).toLowerCase().slice(0, MAX_NAME_LENGTH);
}

function signersOf(header: string): string[] {
  const domains = fieldsOf(header, 'DKIM-Signature').flatMap(
    (tags) => /(?:^|;)\s*d\s*=\s*([\w.-]{1,128})/.exec(tags)?.[1]?.toLowerCase() ?? [],
  );
  return [...new Set(domains)].slice(0, MAX_SIGNERS);
}

/** Takes a header as `splitHeader` gives it. */
export function originOf(header: string): Required<Origin> {
  const { address: sender, name } = authorOf(header);
  const listId = listIdOf(header);
  return {
    sender,
    source: listId || sender.replace(SERIAL_NAME, ''),
    name,
    replyTo: addressesIn(header, 'Reply-To')[0] ?? '',
    returnPath: addressesIn(header, 'Return-Path')[0] ?? '',
    listId,
    unsubscribe: fieldOf(header, 'List-Unsubscribe') !== undefined,
    signers: signersOf(header),
    ...traceOf(header),
    listPost: /mailto:/i.test(fieldOf(header, 'List-Post') ?? '') || DISCUSSION.test(header),
    forwarded: FORWARDED.test(header),
  };
}
