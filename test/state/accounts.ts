import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { followRenames } from '../../src/ledger/renames.ts';
import { expectIn, filesIn, rescued, sweep } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { writeConfig } from '../support/mailbox.ts';
import { WRITES } from '../support/proxy.ts';

describeOnDovecot.concurrent('an account', () => {
  test('that is renamed keeps its training, which a dry run reads without moving it', async ({ stage }) => {
    const box = await stage.swept();
    await rescued(box);
    const [state, lessons] = [join(box.folder, 'state'), box.lessons()];
    const before = filesIn(state);
    box.settings.name = 'renamed';
    const nothingNew = { status: 0, stdout: expect.stringContaining(' 0 spam and 0 good') };
    expect(await stage.run(box, ['sweep', '--dry-run'])).toMatchObject(nothingNew);
    expect(filesIn(state)).toEqual(before);
    expect(await stage.run(box, ['sweep'])).toMatchObject(nothingNew);
    expect(readdirSync(state)).toEqual(['renamed']);
    expect(box.lessons()).toEqual(lessons);
  });

  test('that two commands find renamed at once gets its state in both', async ({ stage }) => {
    const box = await stage.swept();
    const [state, lessons] = [join(box.folder, 'state'), box.lessons()];
    box.settings.name = 'renamed';
    const { account } = box;
    const found = await Promise.all([followRenames([account], true), followRenames([account], true)]);
    expect(found).toEqual([[account], [account]]);
    expect(box.lessons()).toEqual(lessons);
    expect(readdirSync(state)).toEqual(['renamed']);
    expect(existsSync(join(account.stateDir, 'lock'))).toBe(false);
  });

  test('whose state cannot take its new name goes on using it under the old one', async ({ stage }) => {
    const box = await stage.swept();
    const { stateDir } = box.account;
    box.settings.name = 'x'.repeat(300);
    expect(await followRenames([box.account], true)).toMatchObject([{ stateDir }]);
  });

  test('that is pointed at another mailbox stops, and its remedy keeps the training', async ({ stage }) => {
    const [box, other] = await Promise.all([stage.swept(), stage.fresh({ past: false })]);
    const [lessons, spam] = [box.lessons(), box.post.spam()];
    await other.owner.deliver(spam);
    box.settings.user = other.user.user;
    const { failure, error } = await box.sweep();
    expect({ failure, error }).toEqual({ failure: 'permanent', error: expect.stringContaining('another mailbox') });
    expect(box.proxy.sent(WRITES)).toEqual([]);

    const [, remedy] = /"mailsweep (.*?)"/.exec(error);
    expect(await stage.run(box, remedy.split(' '))).toMatchObject({ status: 0 });
    await sweep(box);
    expect(box.lessons()).toEqual(lessons);
    await expectIn(other, other.junk, spam);
  });

  test('keeps its state in a folder of its own inside the state folder, whatever its name', async ({ stage }) => {
    const names = ['../x', '..', '.', 'a/b', 'a%2Fb', '..\\x', '.tokens', '__proto__'];
    const boxes = await Promise.all(names.map((name) => stage.fresh({ past: false, settings: { name } })));
    const [config, { folder }] = [writeConfig(...boxes), boxes[0]];
    writeFileSync(join(folder, 'x'), 'not ours');
    expect(await stage.start(config, ['sweep']).ended).toMatchObject({ status: 0 });
    const ledgers = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('ledger.json'));
    expect(ledgers).toEqual(names.map(() => expect.stringMatching(/^state\/[^./][^/]*\/ledger.json$/)));

    expect(await stage.start(config, ['forget', '--all', '--yes', '--account', '..']).ended).toMatchObject({
      status: 0,
    });
    expect(readdirSync(folder)).toEqual(['accounts.json', 'state', 'x']);
  });
});
