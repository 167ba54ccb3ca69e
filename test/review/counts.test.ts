import { expect, test } from 'vitest';
import { storiesOf } from '../../src/learning/stories.ts';
import { startOfRecentDay } from '../../src/review/activity.ts';
import { runCli } from '../support/cli.ts';
import { freshMailbox, sweptMailbox } from '../support/fixture.ts';
import { writeVerdicts } from '../web/records.ts';
import { send, siteFor, textOf } from '../web/site.ts';

const ACTIONS = ['kept', 'moved', 'observed', 'returned', 'auto-rescued', 'expired'];

test.each([
  ['kept moved', 'moved'],
  ['kept dragged', 'missed'],
  ['kept dragged rescued', 'kept'],
  ['moved rescued', 'rescued'],
  ['moved rescued kept', 'rescued'],
  ['moved rescued dragged', 'moved'],
  ['moved returned', 'rescued'],
  ['moved expired', 'moved'],
  ['observed observed', 'wouldMove'],
  ['observed moved', 'moved'],
  ['kept deleted', 'kept'],
  ['in-junk', undefined],
  ['in-junk filed', 'rescued'],
  ['in-junk rescued dragged', undefined],
  ['auto-rescued dragged', 'missed'],
  ['auto-rescued returned', undefined],
  ['moved expired returned', 'moved'],
  ['moved expired rescued', 'rescued'],
  ['past-ham', undefined],
])('a message with the history "%s" counts as %s', (steps, ending) => {
  const events = steps.split(' ').map((step, at) => ({
    id: 'one',
    at,
    ...(ACTIONS.includes(step) ? { action: step } : { action: 'learnt', cause: step }),
  }));
  expect(storiesOf(events).get('one').end?.ending).toBe(ending);
});

/** What `status` counts, once the charts and the metrics are seen to agree with it. */
async function agreedCounts(box) {
  const { get, origin } = await siteFor(box);
  const [{ last30Days }] = JSON.parse((await runCli(['--config', box.config(), 'status', '--json'])).stdout).accounts;
  const [charts, metrics] = [textOf(await get('accounts')), (await send(`${origin}/metrics`)).body];
  for (const [ending, count] of Object.entries(last30Days)) {
    expect(metrics).toContain(`mailsweep_recent_messages{account="test",ending="${ending}"} ${count}\n`);
    const charted = new RegExp(`(?<!: |\\d)(\\d+) ${ending === 'wouldMove' ? 'would move' : ending}`).exec(charts);
    expect(Number(charted?.[1] ?? 0), ending).toBe(count);
  }
  const [, under, over] = /(\d+) under\s+(\d+) over/.exec(charts) ?? [];
  return { ...last30Days, scores: Number(under) + Number(over) };
}

test('mail that was held until the filter had learnt counts once, by where it ended', async () => {
  const box = await sweptMailbox({ past: { ham: 0, spam: 0 } });
  const series = (kind, length, given) => Array.from({ length }, () => box.post[kind](given));
  const [dragged, spam, ham] = [series('spam', 30), series('spam', 5), series('ham', 30)];
  await box.owner.deliver([...dragged, ...spam, ...ham]);
  await box.sweep();
  for (const message of dragged) await box.owner.drag(message, box.junk);
  for (const message of ham) await box.owner.mark(message, ['\\Answered']);
  await box.sweep({ now: Date.now() + 3_600_000 });
  expect(await agreedCounts(box)).toMatchObject({ kept: 30, moved: 5, missed: 30, rescued: 0 });
});

test('what an observing account would move is charted, and a backlog scores each message once', async () => {
  const box = await sweptMailbox({ settings: { mode: 'observe' } });
  await box.owner.deliver([box.post.spam(), box.post.spam(), box.post.ham()]);
  await box.sweep();
  expect(await agreedCounts(box)).toMatchObject({ kept: 1, wouldMove: 2, moved: 0, scores: 3 });
  box.settings.mode = 'move';
  await box.sweep({ backlog: true });
  expect(await agreedCounts(box)).toMatchObject({ kept: 1, wouldMove: 0, moved: 2, scores: 3 });
});

test('the window of every count starts at the same midnight', async () => {
  const box = await freshMailbox({ past: false });
  const start = startOfRecentDay(Date.now());
  writeVerdicts(
    box.account.stateDir,
    [start - 1, start].map((at) => ({ subject: 'edge', score: 1, at })),
  );
  expect(await agreedCounts(box)).toMatchObject({ moved: 1, scores: 1 });
});
