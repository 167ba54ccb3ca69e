import { expect, test } from 'vitest';
import { runCli, startCli } from './support/cli.ts';

test('a mistyped option is named without its value', async () => {
  const { status, stderr } = await runCli(['add', '--pass=hunter2']);
  expect(status).toBe(2);
  expect(stderr).toContain("'--pass'");
  expect(stderr).not.toContain('hunter2');
});

test('every command has examples in its help', async () => {
  const { stdout } = await runCli(['--help']);
  const commands = [...stdout.split('Commands:')[1].matchAll(/^ {2}(?!help|mailsweep)([a-z]+)/gm)].map(
    ([, name]) => name,
  );
  expect(commands).toContain('sweep');
  for (const name of commands) expect((await runCli([name, '--help'])).stdout).toContain(`  mailsweep ${name}`);
});

test('a closed pipe is not a crash', async () => {
  const { child, ended } = startCli(['--help']);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});
