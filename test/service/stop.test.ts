import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { expectIn, expectSettled, sweep, TRANSFER } from '../scenarios/steps.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { NEVER, test, until } from './stage.ts';

async function expectCleanStop(service, box, ending = service.stop()) {
  expect(await ending).toMatchObject({ status: 0 });
  expect(service.logged().at(-1).msg).toBe('stopped');
  expect(service.logged().filter(({ level }) => level === 'error')).toEqual([]);
  expect(readdirSync(box.account.stateDir).filter((name) => !name.endsWith('.json'))).toEqual([]);
}

describeOnDovecot('stopping the service', () => {
  test.for(['SIGINT', 'SIGTERM'])('%s ends it with status 0, and frees the lock', async (signal, { stage }) => {
    const box = await stage.swept({ settings: { schedule: NEVER } });
    const service = await stage.watching(box);
    await expectCleanStop(service, box, service.stop(signal));
    await until(() => box.proxy.links.size === 0);
  });

  test('a signal in the middle of a state write lets the sweep finish', async ({ stage }) => {
    const box = await stage.swept();
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    const nodeArgs = ['--import', join(import.meta.dirname, 'signal-while-writing.js')];
    const service = stage.start(box.config(), ['run'], { nodeArgs });
    await expectCleanStop(service, box, service.ended);
    await expectIn(box, box.junk, spam);
  });

  test('a sweep that hangs is cut short, and the next one finishes its job', async ({ stage }) => {
    const box = await stage.swept({ settings: { timeoutSeconds: 600 } });
    const spam = box.post.spam();
    await box.owner.deliver(spam);
    box.proxy.stall(TRANSFER);
    const service = stage.start(box.config(), ['run']);
    await until(() => box.proxy.sent(TRANSFER).length > 0);
    await expectCleanStop(service, box);
    await sweep(box);
    await expectIn(box, box.junk, spam);
    await expectSettled(box);
  });

  test('it stops while a password command hangs', async ({ stage }) => {
    const box = await stage.fresh({ past: false, settings: { timeoutSeconds: 600 } });
    // It ends with its parent.
    box.settings.password = { command: ['sh', '-c', 'touch asked; while kill -0 $PPID; do sleep 0.2; done'] };
    const service = stage.start(box.config(), ['run']);
    await until(() => existsSync(join(box.folder, 'asked')));
    await expectCleanStop(service, box);
  });
});
