import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { fillPast, spamAssassinCorpus } from '../support/corpus.ts';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { digestOf } from '../support/owner.ts';
import { WRITES } from '../support/proxy.ts';
import { expectIn, NOTHING } from './steps.ts';

const contentOf = (copies) => copies.map(({ digest, flags }) => `${digest} ${flags.includes('\\Seen')}`).sort();

describeOnDovecot('the command line on the SpamAssassin corpus', () => {
  test('sweeps 1,000 new messages by a past of 4,000, and follows the owner’s drags', {
    timeout: 240_000,
  }, async () => {
    const box = await freshMailbox({ past: false });
    const corpus = spamAssassinCorpus();
    const arrivals = corpus.slice(4000, 5000);
    await fillPast(box.user, corpus.slice(0, 4000));
    box.user.fill('INBOX', arrivals);
    const sweep = async (...flags) => {
      const { status, stdout, stderr } = await runCli(['sweep', '--json', '--config', box.config(), ...flags]);
      expect(status, stdout + stderr).toBe(0);
      const { checked, moved, learned } = JSON.parse(stdout).accounts[0];
      return { checked, moved, learned };
    };

    const before = await box.owner.everything();
    const dry = await sweep('--dry-run');
    expect(box.proxy.sent(WRITES)).toEqual([]);
    expect(existsSync(join(box.folder, 'state'))).toBe(false);
    expect(await sweep()).toEqual(dry);

    const after = await box.owner.everything();
    const inJunk = new Set(after.filter(({ folder }) => folder === box.junk).map(({ digest }) => digest));
    const those = (label, moved) => arrivals.filter((m) => m.label === label && inJunk.has(digestOf(m)) === moved);
    const [caught, missed, wronged] = [those('spam', true), those('spam', false), those('ham', true)];
    expect.soft(caught.length / (caught.length + missed.length)).toBeGreaterThanOrEqual(0.85);
    expect.soft(wronged.length).toBeLessThanOrEqual(2);
    expect(dry.moved).toBe(caught.length + wronged.length);
    expect(contentOf(after)).toEqual(contentOf(before));
    expect(await sweep()).toMatchObject(NOTHING);

    const [dragged, wanted] = [missed[0], wronged[0] ?? caught[0]];
    await box.owner.drag(dragged, box.junk);
    await box.owner.drag(wanted, 'INBOX');
    expect(await sweep()).toMatchObject({ moved: 0, learned: { spam: 1, ham: 1 } });
    const repeat = box.post.again(dragged);
    await box.owner.deliver(repeat);
    expect.soft(await sweep()).toMatchObject({ checked: 1, moved: 1 });

    await sweep('--backlog');
    await expectIn(box, 'INBOX', wanted);
    box.loseState();
    await sweep('--backlog');
    await expectIn(box, 'INBOX', wanted);
  });
});
