import { sweep } from '../scenarios/steps.ts';
import { daysAgo } from '../support/mailbox.ts';
import { domainIn, ownServer } from './servers.ts';

let deliveries = 0;

/** The message as `server` delivers it, having found `result` for its sender's domain. */
export function checked(message, result = 'pass', server = ownServer) {
  const top = server(domainIn(message.from), result).join('\r\n');
  // The topmost Received tells one delivery from another.
  const numbered = top.replace(/^Received:.*/m, `$& (${++deliveries})`);
  return { ...message, raw: Buffer.concat([Buffer.from(`${numbered}\r\n`), message.raw]) };
}

/** `name <address>`, as options for the post. */
export const named = (name, from, headers = {}) => ({ from, headers: { From: `${name} <${from}>`, ...headers } });

/** A swept mailbox, all of whose past came through `server`. `kept` are options for more good mail in it. */
export async function mailboxBehind(stage, { server = ownServer, kept = [] } = {}) {
  const box = await stage.fresh({ past: false });
  const past = (kind, given) => checked(box.post[kind]({ date: daysAgo(30), ...given }), 'pass', server);
  const ham = [...Array(40).fill({}), ...kept].map((given) => past('ham', { flags: ['\\Seen'], ...given }));
  await box.user.fill('INBOX', ham);
  await box.user.fill(
    box.junk,
    Array.from({ length: 30 }, () => past('spam')),
  );
  await sweep(box);
  return box;
}

export function send(box, given) {
  return box.owner.deliver(box.post.ham({ from: box.user.user, flags: ['\\Seen'], ...given }), { folder: box.sent });
}
