import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, inject, test } from 'vitest';
import { expectIn } from './scenarios/steps.ts';
import { runCli } from './support/cli.ts';
import { sweptMailbox } from './support/fixture.ts';

const LIBRARY = pathToFileURL(join(dirname(inject('cli')), 'index.js')).href;

/** Runs a program that imports the built library, and gives what it returns. */
async function withLibrary(body, before = '') {
  const program = `${before}
    const { classify, Failure, loadConfig, sweep } = await import('${LIBRARY}');
    console.log(JSON.stringify(await (async () => { ${body} })()));`;
  return JSON.parse((await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program])).stdout);
}

test('sweep and classify give what the commands print as JSON', async () => {
  const box = await sweptMailbox();
  const [spam, file] = [box.post.spam(), join(box.folder, 'spam.eml')];
  writeFileSync(file, spam.raw);
  await box.owner.deliver(spam);
  const cli = async (...args) => JSON.parse((await runCli(['--config', box.config(), ...args, '--json'])).stdout);
  const printed = { classified: await cli('classify', file, 'absent.eml'), swept: await cli('sweep', '--dry-run') };

  const given = await withLibrary(`
    const config = await loadConfig('${box.config()}');
    const bytes = (await import('node:fs')).readFileSync('${file}');
    const classified = await classify(config, ['${file}', 'absent.eml']);
    return { classified, fromBytes: await classify(config, bytes), swept: await sweep(config) };`);
  expect(given.classified).toEqual(printed.classified);
  expect(given.fromBytes.messages).toEqual([{ ...printed.classified.messages[0], path: '-' }]);
  printed.swept.accounts[0].messages[0].time = expect.any(String);
  expect(given.swept).toEqual(printed.swept);
  await expectIn(box, box.junk, spam);
});

test('a missing config throws a Failure with a code', async () => {
  const body = `return loadConfig('absent.json').catch((error) => [error instanceof Failure, error.code]);`;
  expect(await withLibrary(body)).toEqual([true, 'no-config']);
});

test('importing it installs no handler, and using it sets no V8 flag', async () => {
  const box = await sweptMailbox();
  const before = `
    const { cachedDataVersionTag: flags } = await import('node:v8');
    const before = { flags: flags(), events: process.eventNames().map(String) };`;
  const body = `
    const events = process.eventNames().map(String);
    await classify(await loadConfig('${box.config()}'), Array(100).fill(Buffer.from('Subject: Hello\\n\\nHello')));
    return [before, { flags: flags(), events }];`;
  const [earlier, later] = await withLibrary(body, before);
  expect(later).toEqual(earlier);
});
