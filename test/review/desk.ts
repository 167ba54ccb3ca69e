import { identityOf } from '../../src/mail/identity.ts';
import { runCli } from '../support/cli.ts';
import { sweptMailbox } from '../support/fixture.ts';

export const idOf = ({ raw }) => identityOf(raw).slice(0, 8);

/** A mailbox in which a sweep has moved two spam and kept one good message, and the CLI aimed at it. */
export async function afterASweep(options = {}) {
  const box = await sweptMailbox(options);
  const [spam, otherSpam, ham] = [box.post.spam(), box.post.spam(), box.post.ham()];
  await box.owner.deliver([spam, otherSpam, ham]);
  await box.sweep();
  const cli = (...args) => runCli(['--config', box.config(), ...args]);
  const json = async (...args) => JSON.parse((await cli(...args, '--json')).stdout);
  return { box, spam, otherSpam, ham, cli, json };
}
