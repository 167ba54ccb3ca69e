import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { identityOf } from '../../src/mail/identity.ts';
import { shortId } from '../../src/store/history.ts';
import { TRANSFER } from '../scenarios/steps.ts';
import { test } from '../service/stage.ts';
import { describeOnDovecot } from '../support/fixture.ts';

/** Clears the screen, sets the title, writes the clipboard, backs up, reverses the text and fakes a line of its own. */
const TRAP = 'Trap\x1b[2J\x1b]0;x\x07\x9b2J\b\x7f\u202egpj\u2066\u200f\u2028\r\nFAKE';
/** Dovecot takes no control characters in a name, so the proxy adds those. */
const FOLDER = 'Trap\u202e\u2066box';
const ON_THE_WIRE = ['Trap&IC4gZg-box', 'Trap&IC4gZgAb-[2J&AJsACg-FAKE'];

const encoded = (text) => `=?utf-8?b?${Buffer.from(text).toString('base64')}?=`;
const ACTIVE = /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]|^FAKE/mu;

function expectInert({ stdout, stderr }, what) {
  const text = stdout + stderr;
  expect(text, what).toMatch(/trap/i);
  expect(JSON.stringify(ACTIVE.exec(text)?.[0]), `${what}: ${text}`).toBeUndefined();
}

/** Junk has a hostile name, and a spam with a hostile subject, sender and text waits in the inbox. */
async function trapped(stage) {
  const box = await stage.fresh({ folders: { junk: FOLDER } });
  const [real, shown] = ON_THE_WIRE;
  box.proxy.rules.add({
    command: (command) => Object.assign(command, { text: command.text.replace(shown, real) }),
    response: (text) => text.replace(new RegExp(`"?${real}"?`), `"${shown}"`),
  });
  const { text } = box.post.spam();
  const headers = { From: `${encoded(TRAP)} <trap\u202e\x1b@win-big.test>`, 'List-Id': encoded(TRAP) };
  const spam = box.post.spam({ subject: encoded(TRAP), text: `${TRAP} ${text}`, headers });
  await box.owner.deliver(spam);
  const config = box.config();
  const run = async (command) => {
    const result = await stage.start(config, command.split(' ')).ended;
    expectInert(result, command);
    return result;
  };
  return { box, spam, run, runAll: (...commands) => Promise.all(commands.map(run)) };
}

describeOnDovecot('escape sequences and bidirectional overrides do nothing', () => {
  test('in what any command prints about a message', async ({ stage }) => {
    const { box, spam, run, runAll } = await trapped(stage);
    const [id, file] = [shortId(identityOf(spam.raw)), join(box.folder, 'trap\x1b[2J\u202e.eml')];
    writeFileSync(file, spam.raw);
    const [{ stdout }] = await runAll('sweep --dry-run --json', 'sweep --dry-run');
    expect(JSON.parse(stdout).accounts[0].junkFolder).toContain('\x1b[2J\x9b');
    expect(await run('sweep')).toMatchObject({ status: 0, stdout: expect.stringContaining('moved 1') });
    await runAll('history', 'history --json', `explain ${id}`, `explain ${id} --json`, `explain ${file}`);
    await runAll(`classify ${file}`, `classify ${file} --json`);
    await run(`undo ${id}`);
  });

  test('in what any command prints about a folder or a refusal', async ({ stage }) => {
    const { box, run, runAll } = await trapped(stage);
    box.proxy.refuse(TRANSFER, `NO ${Buffer.from(TRAP.replace(/\r\n/, '')).toString('latin1')}`);
    expect(await run('sweep')).toMatchObject({ status: 1 });
    await runAll('check', 'check --json', 'status', 'status --json', 'train --spam --folder Nowhere');
  });

  test('in the log', async ({ stage }) => {
    const { box } = await trapped(stage);
    box.proxy.refuse(TRANSFER, 'NO Trap\x1b[2J', { times: 1 });
    const service = stage.start(box.config(), ['run', '--verbose']);
    expect((await service.untilLogged('moved')).subject).toContain('Trap');
    expect(service.logged('sweep failed')[0].error).toContain('Trap');
    expectInert(await service.stop(), 'run');
  });
});
