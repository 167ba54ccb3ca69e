import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadFilter } from '../../src/learning/trained-filter.ts';
import { parseMessage } from '../../src/mail/parse.ts';
import { expectNotTrusted, expectSorted, kept, rescued, sweep } from '../scenarios/steps.ts';
import { describeOnDovecot, freshMailbox, sweptMailbox } from '../support/fixture.ts';

const OFFER = {
  subject: 'Your seat at our winter wine tasting',
  text: 'Twelve growers pour their vintages at the old brewery. Reserve a table by Friday, and bring your colleagues.',
};

function share(...boxes) {
  for (const box of boxes) {
    const others = boxes.filter((other) => other !== box);
    box.settings.sharesWith = others.map(({ account: { name, stateDir } }) => ({ name, stateDir }));
  }
}

async function pair() {
  const boxes = [await sweptMailbox({ seed: 1 }), await sweptMailbox({ seed: 2 })];
  share(...boxes);
  return boxes;
}

async function dragOffer(box, given = {}) {
  const offer = await kept(box, box.post.ham({ ...OFFER, ...given }));
  await box.owner.drag(offer, box.junk);
  await sweep(box);
  return offer;
}

async function verdictOf(box, { raw }, settings = {}) {
  return (await loadFilter({ ...box.account, ...settings })).judge(await parseMessage(raw));
}

describeOnDovecot('accounts that share', () => {
  test('one drag serves the other account, which keeps no trace of the message outside its model', async () => {
    const [home, work] = await pair();
    const offer = await dragOffer(home);
    await expectSorted(work, { moved: [work.post.ham(OFFER)], stays: [work.post.ham()] });
    expect(work.lessonOf(offer)).toBe('none');
    const { stateDir } = work.account;
    for (const name of readdirSync(stateDir))
      expect(readFileSync(join(stateDir, name), 'utf8')).not.toContain(offer.from);
  });

  test('what was only seen does not cross, and nor does trust', async () => {
    const [home, work] = await pair();
    const probe = work.post.ham(OFFER);
    expect(await verdictOf(work, probe)).toEqual(await verdictOf(work, probe, { sharesWith: [] }));
    const { from } = await rescued(home);
    await expectNotTrusted(work, from);
  });

  test("an account's own word outranks a later word of the other's", async () => {
    const [home, work] = await pair();
    const wanted = work.post.ham(OFFER);
    await work.owner.deliver(wanted, { folder: work.junk });
    await sweep(work);
    await work.owner.drag(wanted, 'INBOX');
    await sweep(work);
    await dragOffer(home);
    await expectSorted(work, { stays: [work.post.ham(OFFER)] });
    await expectSorted(home, { moved: [home.post.ham(OFFER)] });
  });

  test.each([
    ['leaves', (_, work) => share(work)],
    ['is removed', (home) => rmSync(home.account.stateDir, { recursive: true })],
    ['is damaged', (home) => writeFileSync(join(home.account.stateDir, 'lessons.json'), '{')],
  ])('when an account %s, the other judges as if it had never shared', async (_, change) => {
    const [home, work] = await pair();
    const probe = work.post.ham(OFFER);
    const before = await verdictOf(work, probe);
    await dragOffer(home);
    await expectSorted(work, { moved: [work.post.ham(OFFER)] });
    change(home, work);
    expect(await verdictOf(work, probe)).toEqual(before);
    await expectSorted(work, { stays: [probe] });
  });

  test('a new, empty account sorts its first mail by what the owner of the other has said', async () => {
    const [home, fresh] = [await freshMailbox({ past: false }), await freshMailbox({ past: false, seed: 2 })];
    const { train } = await import('../../src/learning/train.ts');
    for (const label of ['ham', 'spam']) {
      const mail = async function* () {
        for (let n = 0; n < 40; n++) yield home.post[label]().raw;
      };
      await train(home.account, label, mail(), () => {});
    }
    share(home, fresh);
    await expectSorted(fresh, { stays: [fresh.post.ham()], moved: [fresh.post.spam()] });
  });
});
