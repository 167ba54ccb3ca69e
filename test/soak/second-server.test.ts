import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { expectIn, expectSettled, sweep } from '../scenarios/steps.ts';
import { mailboxScenarios } from '../scenarios/suite/index.ts';
import { startCourier } from '../support/courier.ts';
import { freshMailbox } from '../support/fixture.ts';

describe('on Courier', () => mailboxScenarios({ server: startCourier }));

describe('on Courier, where a folder made on disk has a new UIDVALIDITY every second until it is selected', () => {
  /** With spam from a blocked sender in the inbox, and a second passing before the missing folder is first used. */
  async function mailboxWithout(role) {
    const box = await freshMailbox({ server: startCourier, past: false, settings: { block: ['@pest.test'] } });
    const spam = box.post.spam({ from: 'anyone@pest.test' });
    await box.owner.deliver(spam);
    const client = await box.owner.client();
    await client.mailboxDelete(box[role]);
    const opens = ({ name, folder }) => /SELECT|EXAMINE/.test(name) && folder === box[role];
    box.proxy.before(
      (command) => opens(command) || /COPY/.test(command.name),
      () => sleep(1100),
      { times: 4 },
    );
    return { box, spam };
  }

  test.each(['sent', 'archive', 'junk'])(
    'a new %s folder with mail in it fails neither a dry run nor a sweep',
    async (role) => {
      const { box, spam } = await mailboxWithout(role);
      box.user.fill(box[role], [role === 'junk' ? box.post.spam() : box.post.ham({ flags: ['\\Seen'] })]);
      expect(await sweep(box, { dryRun: true })).toMatchObject({ moved: 1 });
      expect(await sweep(box)).toMatchObject({ moved: 1 });
      await expectIn(box, box.junk, spam);
      await expectSettled(box);
    },
  );

  test('the sweep that creates Junk also moves spam to it', async () => {
    const { box, spam } = await mailboxWithout('junk');
    expect(await sweep(box)).toMatchObject({ moved: 1 });
    await expectIn(box, box.junk, spam);
  });
});
