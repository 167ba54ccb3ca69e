import { startLabelServer } from './labels.ts';
import {
  alteredHeaderFields,
  announces,
  crossedCopyUids,
  inboxInMixedCase,
  marksOnly,
  messageLimit,
  newestOnly,
  refuses,
  wrongSizes,
} from './quirks.ts';

const GMAIL_ALL = '[Gmail]/Alle Nachrichten';

/** Options for the fixture that imitate each provider. docs/servers.md says what each imitates, and what it does not. */
export const PROVIDERS = {
  Gmail: {
    server: startLabelServer,
    labels: true,
    allMail: GMAIL_ALL,
    starred: '[Gmail]/Markiert',
    folders: {
      junk: '[Gmail]/Spam',
      trash: '[Gmail]/Papierkorb',
      sent: '[Gmail]/Gesendet',
      // The embedded server takes names as they are on the wire.
      drafts: '[Gmail]/Entw&APw-rfe',
      archive: GMAIL_ALL,
    },
  },
  Outlook: {
    keywords: false,
    folders: { junk: 'Junk Email', trash: 'Deleted Items', sent: 'Sent Items' },
    quirks: [
      announces('IMAP4 IMAP4rev1 AUTH=PLAIN SASL-IR UIDPLUS MOVE ID UNSELECT CHILDREN IDLE NAMESPACE LITERAL+'),
      marksOnly('\\Junk', '\\Trash', '\\Sent', '\\Drafts'),
      wrongSizes,
    ],
  },
  Yahoo: {
    keywords: false,
    folders: { junk: 'Bulk', drafts: 'Draft' },
    quirks: [
      announces('IMAP4rev1 AUTH=PLAIN SASL-IR ID MOVE NAMESPACE UIDPLUS LITERAL+ CHILDREN UNSELECT MESSAGELIMIT=1000'),
      inboxInMixedCase,
      newestOnly(10_000),
      messageLimit(1000),
      crossedCopyUids,
      alteredHeaderFields,
    ],
  },
  iCloud: {
    moves: 'uidplus',
    folders: { trash: 'Deleted Messages', sent: 'Sent Messages' },
    quirks: [
      announces(
        'IMAP4 IMAP4rev1 AUTH=PLAIN SASL-IR CONDSTORE ENABLE QRESYNC NAMESPACE UIDPLUS UNSELECT ESEARCH WITHIN ID IDLE LIST-STATUS',
      ),
      marksOnly('\\Sent', '\\Trash'),
      refuses(/^UID MOVE|^UID FETCH .*\bRFC822[ )]/, 'BAD Parse Error'),
    ],
  },
  'Proton Bridge': {
    server: startLabelServer,
    labels: true,
    keywords: false,
    allMail: 'All Mail',
    starred: 'Starred',
    allMailHoldsJunk: true,
    folders: { junk: 'Spam' },
  },
  GMX: {
    specialUse: false,
    folders: { junk: 'Spamverdacht', trash: 'Gelöscht', sent: 'Gesendet', drafts: 'Entwürfe', archive: 'Archiv' },
  },
};
