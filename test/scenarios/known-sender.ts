import { checked, named } from '../senders/delivery.ts';
import { daysAgo } from '../support/mailbox.ts';
import { several } from './steps.ts';

export const KNOWN = named('Northbank', 'info@northbank.example');

/** Fills an empty mailbox with a past that came through a server which verifies senders, `KNOWN` among them. */
export async function giveKnownSender(box, { ham = 40, spam = 30 } = {}) {
  const past = (kind, given) => checked(box.post[kind]({ date: daysAgo(30), ...given }));
  const good = several(ham, (n) => past('ham', { flags: ['\\Seen'], ...(n % 4 === 0 && KNOWN) }));
  const junk = several(spam, () => past('spam'));
  await box.user.fill('INBOX', good);
  await box.user.fill(box.junk, junk);
  return { good, junk };
}
