import { repeated } from './mail.ts';
import { imapfilter, startIsbg, trainBogofilter } from './peers.ts';
import { deliver, type Stage } from './stage.ts';
import { asFast, medians, type Row, type Run } from './timing.ts';

/** isbg would take minutes over more. */
const FOR_ISBG = 100;

/** Each run gets a mailbox of its own, with the same past and the same new mail. */
function race(stage: Stage, count: number, peer: (user: Parameters<typeof deliver>[0]) => Promise<Run>) {
  const mail = [...repeated(stage.mail.future, count)];
  const ours = async (): Promise<Run> => {
    const { user, cli } = await stage.trained();
    await deliver(user, mail);
    const result = await cli('sweep', '--json');
    const [{ checked }] = JSON.parse(result.stdout).accounts;
    if (checked < 0.99 * count) throw new Error(`the sweep checked only ${checked} of ${count}`);
    await user.remove();
    return result;
  };
  const theirs = async (): Promise<Run> => {
    const user = await stage.withPast();
    await deliver(user, mail);
    return peer(user).finally(user.remove);
  };
  return medians(ours, theirs);
}

export async function newMail(stage: Stage): Promise<Row[]> {
  const words = await trainBogofilter(stage);
  const [ours, theirs] = await race(stage, 2000, (user) => imapfilter(stage, user, words));
  return [asFast('`sweep` of 2,000 new messages', ours, 6, theirs, 'imapfilter with bogofilter')];
}

export async function againstIsbg(stage: Stage): Promise<Row[]> {
  const isbg = await startIsbg(stage);
  const [ours, theirs] = await race(stage, FOR_ISBG, (user) => isbg.sweep(user, FOR_ISBG)).finally(isbg.stop);
  return [asFast(`\`sweep\` of ${FOR_ISBG} new messages`, ours, undefined, theirs, 'isbg with spamd')];
}
