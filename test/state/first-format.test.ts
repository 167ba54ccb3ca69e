// The fixture is what the first format wrote for some made-up mail. It is never regenerated: a new format must read it.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storedExamples } from '../../src/learning/trained-filter.ts';
import { CURSORS } from '../../src/store/cursors.ts';
import { readHistory } from '../../src/store/history.ts';
import { openJson } from '../../src/store/json-file.ts';
import { openStateDir } from '../../src/store/state-dir.ts';
import { expectIn, sweep } from '../scenarios/steps.ts';
import { describeOnDovecot, sharedServer } from '../support/fixture.ts';
import { openMailbox } from '../support/mailbox.ts';

const FIXTURE = join(import.meta.dirname, '../fixtures/state-1');

describeOnDovecot('state of the first format', () => {
  test('keeps its lessons, history, totals, trust and rescues', async ({ onTestFinished }) => {
    const server = await sharedServer();
    const box = await openMailbox({ ...server, addUser: () => server.addUser('first@example.org') }, { past: false });
    onTestFinished(() => box.close());
    cpSync(join(FIXTURE, 'first'), box.account.stateDir, { recursive: true });

    // Without our keyword and from a blocked sender: only the ledger protects it.
    const rescued = { raw: readFileSync(join(FIXTURE, 'rescued.eml')) };
    box.settings.block = ['news@choir.example'];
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
