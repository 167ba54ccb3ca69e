// A fixture is what one format wrote for some made-up mail. It is never regenerated: a new format must read it.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storedExamples } from '../../src/learning/trained-filter.ts';
import { CURSORS } from '../../src/store/cursors.ts';
import { readHistory } from '../../src/store/history.ts';
import { openJson } from '../../src/store/json-file.ts';
import { openStateDir } from '../../src/store/state-dir.ts';
import { KNOWN } from '../scenarios/known-sender.ts';
import { expectIn, sweep } from '../scenarios/steps.ts';
import { checked, named } from '../senders/delivery.ts';
import { describeOnDovecot, sharedServer } from '../support/fixture.ts';
import { openMailbox } from '../support/mailbox.ts';

/** An empty mailbox with the state of a fixture, and the message that was rescued there. */
async function mailboxWith(format, name, onTestFinished) {
  const fixture = join(import.meta.dirname, `../fixtures/state-${format}`);
  const server = await sharedServer();
  const box = await openMailbox({ ...server, addUser: () => server.addUser(`${name}@example.org`) }, { past: false });
  onTestFinished(() => box.close());
  cpSync(join(fixture, name), box.account.stateDir, { recursive: true });
  // It comes without our keyword and from a blocked sender: only the ledger protects it.
  box.settings.block = ['news@choir.example'];
  return { box, rescued: { raw: readFileSync(join(fixture, 'rescued.eml')) } };
}

describeOnDovecot('state of the first format', () => {
  test('keeps its lessons, history, totals, trust and rescues', async ({ onTestFinished }) => {
    const { box, rescued } = await mailboxWith(1, 'first', onTestFinished);
    const [fromFriend, fromStranger] = [box.post.ham({ from: 'bea@college.example' }), box.post.spam()];
    await box.owner.deliver([rescued, fromFriend, fromStranger]);
    const { events } = await sweep(box);
    await expectIn(box, 'INBOX', rescued, fromFriend);
    const ruleFor = ({ from }) => events.find(({ sender }) => sender === from).rule;
    expect([fromFriend, fromStranger].map(ruleFor)).toEqual(['trusted', 'score']);

    const lessons = [...(await storedExamples(box.account))];
    expect(lessons).toHaveLength(26);
    expect(lessons.filter(({ strong }) => strong)).toMatchObject([
      { label: 'ham', excerpt: { subject: 'The rescued one' } },
      { label: 'spam', excerpt: { subject: 'The dragged one' } },
    ]);
    const dir = openStateDir(box.account.stateDir);
    expect(await readHistory(dir)).toContainEqual(
      expect.objectContaining({ action: 'moved', subject: 'The moved one' }),
    );
    expect((await openJson(dir, CURSORS)).data.totals.sweeps).toBe(4);
  });
});

describeOnDovecot('state of the second format', () => {
  test('keeps its graded lessons, history, trust, rescues and history with senders', async ({ onTestFinished }) => {
    const { box, rescued } = await mailboxWith(2, 'second', onTestFinished);
    const unsubscribe = { 'List-Unsubscribe': '<https://gardenshop.example/leave>' };
    const fromFriend = checked(box.post.ham({ from: 'bea@college.example' }));
    const nextIssue = checked(box.post.ham(named('Garden Shop', 'offers@gardenshop.example', unsubscribe)));
    const forged = checked(box.post.ham(KNOWN), 'fail');
    await box.owner.deliver([rescued, fromFriend, nextIssue, forged]);
    const { events } = await sweep(box);
    await expectIn(box, 'INBOX', rescued, fromFriend);
    const ruleFor = ({ from }) => events.find(({ sender }) => sender === from).rule;
    expect([fromFriend, nextIssue, forged].map(ruleFor)).toEqual(['trusted', 'junked-newsletter', 'impersonation']);

    const lessons = [...(await storedExamples(box.account))];
    expect(lessons).toHaveLength(29);
    const unusual = lessons.filter(({ grade }) => grade !== 'seen');
    expect(unusual.map(({ grade, label, excerpt }) => `${grade} ${label}: ${excerpt.subject}`).sort()).toEqual([
      'inferred ham: The deleted one',
      'said ham: The rescued one',
      'said spam: The dragged one',
    ]);
    expect(await readHistory(openStateDir(box.account.stateDir))).toContainEqual(
      expect.objectContaining({ action: 'moved', subject: 'The moved one' }),
    );
  });
});
