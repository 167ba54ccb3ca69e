import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { expectIn, expectSorted, rescued, sweep } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';

const edited = (change) => (text) => JSON.stringify(change(JSON.parse(text)));
const DAMAGE = {
  truncated: (text) => text.slice(0, text.length / 2),
  empty: () => '',
  zeroed: (text) => '\0'.repeat(text.length),
  null: () => 'null',
  'without a version': edited(({ version, ...rest }) => rest),
  'with wrong values': edited((data) => ({
    ...Object.fromEntries(Object.keys(data).map((key) => [key, 7])),
    version: 1,
  })),
};

function fileOf(box, name) {
  const path = join(box.account.stateDir, `${name}.json`);
  return { path, read: () => readFileSync(path, 'utf8'), write: (text) => writeFileSync(path, text) };
}

describeOnDovecot.concurrent('state files', () => {
  test.for(['ledger', 'senders', 'lessons'])(
    'a damaged %s file stops the account and is never overwritten',
    async (name, { stage }) => {
      const box = await stage.swept();
      const [file, spam] = [fileOf(box, name), box.post.spam()];
      const whole = file.read();
      await box.owner.deliver(spam);
      for (const [how, damage] of Object.entries(DAMAGE)) {
        file.write(damage(whole));
        const error = expect.stringMatching(new RegExp(`${name}.json is damaged.*Restore`));
        expect(await box.sweep(), how).toMatchObject({ failure: 'permanent', moved: 0, error });
        expect(file.read(), how).toBe(damage(whole));
      }
      file.write(whole);
      expect(await sweep(box)).toMatchObject({ moved: 1 });
    },
  );

  test.for(['cursors', 'model', 'history'])(
    'a damaged %s file is made afresh, and no training is lost',
    async (name, { stage }) => {
      const box = await stage.swept();
      const [file, lessons] = [fileOf(box, name), box.lessons()];
      const { version } = JSON.parse(file.read());
      for (const damage of Object.values(DAMAGE)) {
        file.write(damage(file.read()));
        await expectSorted(box, { stays: [box.post.ham()], moved: [box.post.spam()] });
        expect(JSON.parse(file.read()).version).toBe(version);
      }
      expect(box.lessons()).toEqual(lessons);
    },
  );

  test('the remedy given for a damaged ledger keeps the training and the rescues', async ({ stage }) => {
    const box = await stage.swept();
    const message = await rescued(box);
    const lessons = box.lessons();
    fileOf(box, 'ledger').write('{"version":1,');
    expect((await box.sweep()).error).toContain('delete it: the lessons are kept');
    rmSync(fileOf(box, 'ledger').path);
    await sweep(box, { backlog: true });
    expect(box.lessons()).toEqual(expect.arrayContaining(lessons));
    await expectIn(box, 'INBOX', message);
  });

  test('a lessons file that has gone missing stops the account', async ({ stage }) => {
    const box = await stage.swept();
    rmSync(fileOf(box, 'lessons').path);
    expect(await box.sweep()).toMatchObject({ failure: 'permanent', error: expect.stringContaining('it is missing') });
  });

  test('files that an editor has saved, indented and with a byte order mark and CRLF, still work', async ({
    stage,
  }) => {
    const box = await stage.swept();
    for (const name of ['cursors', 'ledger', 'senders', 'lessons', 'model', 'history']) {
      const file = fileOf(box, name);
      file.write(`\ufeff${JSON.stringify(JSON.parse(file.read()), null, 2).replaceAll('\n', '\r\n')}\r\n`);
    }
    expect(await expectSorted(box, { moved: [box.post.spam()] })).toMatchObject({ learned: { spam: 0, ham: 0 } });
  });

  test('any file of a newer format fails the account, and is left as it is', async ({ stage }) => {
    const box = await stage.swept();
    await box.owner.deliver(box.post.spam());
    for (const name of ['cursors', 'ledger', 'senders', 'lessons', 'model', 'history']) {
      const file = fileOf(box, name);
      const whole = file.read();
      const newer = JSON.stringify({ version: JSON.parse(whole).version + 1 });
      file.write(newer);
      const error = expect.stringContaining(`${name}.json was written by a newer version`);
      expect(await box.sweep(), name).toMatchObject({ failure: 'permanent', error });
      expect(file.read()).toBe(newer);
      file.write(whole);
    }
  });

  test('state restored from an old backup moves no rescued mail', async ({ stage }) => {
    const box = await stage.swept();
    const backup = join(box.folder, 'backup');
    cpSync(box.account.stateDir, backup, { recursive: true });
    const message = await rescued(box);
    cpSync(backup, box.account.stateDir, { recursive: true });
    await sweep(box, { backlog: true });
    await expectIn(box, 'INBOX', message);
  });

  test('what a killed writer left behind is cleared away', async ({ stage }) => {
    const box = await stage.swept();
    const files = readdirSync(box.account.stateDir);
    writeFileSync(`${fileOf(box, 'lessons').path}.tmp-0123456789abcdef`, '{"vers');
    await sweep(box);
    expect(readdirSync(box.account.stateDir)).toEqual(files);
  });
});
