import { startEmbedded } from './embedded.ts';
import type { ServerOptions } from './server.ts';

export interface LabelOptions extends ServerOptions {
  allMail: string;
  starred: string;
  /** Proton can show Spam and Trash in All Mail; Gmail never does. */
  allMailHoldsJunk?: boolean;
}

/**
 * Turns hoodiecrow's folders into labels. A message exists once, with one set of flags, and has a UID under each label.
 * Junk and Trash exclude every other label. A `\Deleted` message loses the label at once.
 */
function useLabels(imap, { junk, trash }, { allMail, starred, allMailHoldsJunk }: LabelOptions) {
  for (const [path, use] of [
    [allMail, '\\All'],
    [starred, '\\Flagged'],
  ]) {
    if (!imap.getMailbox(path)) imap.createMailbox(path);
    imap.getMailbox(path)['special-use'] = use;
  }
  for (const folder of Object.values(imap.folderCache))
    if (/^\[.*\]$/.test(folder.path)) folder.flags.push('\\Noselect');

  const append = imap.appendMessage.bind(imap);
  const shared = new Map<string, { flags: string[]; internaldate: string }>();
  const under = (mailbox, raw: string) => mailbox.messages.find((message) => message.raw === raw);
  const isBin = ({ path }) => path === junk || path === trash;

  function label(mailbox, raw: string, connection?) {
    const known = under(mailbox, raw);
    if (known) return { mailbox, message: known };
    const state = shared.get(raw);
    const added = append(mailbox, [], state.internaldate, raw, connection);
    const set = (flags: string[]) => Object.assign(state, { flags });
    Object.defineProperty(added.message, 'flags', { get: () => state.flags, set });
    return added;
  }

  function unlabel(mailbox, raw: string) {
    const index = mailbox.messages.indexOf(under(mailbox, raw));
    if (index < 0) return;
    mailbox.messages.splice(index, 1);
    imap.notify({ tag: '*', attributes: [index + 1, { type: 'ATOM', value: 'EXPUNGE' }] }, mailbox);
  }

  imap.appendMessage = (target, flags: string[], internaldate, raw: string, connection) => {
    const mailbox = typeof target === 'string' ? imap.getMailbox(target) : target;
    if (!shared.has(raw)) shared.set(raw, { flags: [...flags], internaldate: internaldate ?? new Date() });
    for (const other of Object.values(imap.folderCache)) {
      const stays = other === mailbox || (allMailHoldsJunk && other.path === allMail);
      if (!stays && (isBin(mailbox) || isBin(other))) unlabel(other, raw);
    }
    if (allMailHoldsJunk || !isBin(mailbox)) label(imap.getMailbox(allMail), raw);
    if (!isBin(mailbox) && shared.get(raw).flags.includes('\\Flagged')) label(imap.getMailbox(starred), raw);
    return label(mailbox, raw, connection);
  };

  const store = imap.getCommandHandler('UID STORE');
  imap.setCommandHandler('UID STORE', (connection, parsed, data, done) =>
    store(connection, parsed, data, () => {
      const mailbox = connection.selectedMailbox;
      for (const message of [...mailbox.messages]) {
        if (!message.flags.includes('\\Flagged')) unlabel(imap.getMailbox(starred), message.raw);
        else if (!isBin(mailbox)) label(imap.getMailbox(starred), message.raw);
        if (!message.flags.includes('\\Deleted')) continue;
        imap.removeFlag(message.flags, '\\Deleted');
        if (mailbox.path !== allMail) unlabel(mailbox, message.raw);
      }
      done();
    }),
  );
  return { views: [allMail, starred] };
}

/** The embedded server with labels for folders, which Dovecot cannot imitate. */
export function startLabelServer(options: LabelOptions) {
  return startEmbedded(options, (imap, folders) => useLabels(imap, folders, options));
}
