import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder } from './cli.ts';
import { removeTree } from './remove-tree.ts';

const WRITER = `
  for (let n = 0; n < 4000; n++) {
    require('node:fs').writeFileSync(String(n), '');
    if (n === 500) console.log('writing');
  }`;

test('a folder is removed although a process is still writing to it', async () => {
  const folder = scratchFolder();
  const writer = spawn(process.execPath, ['-e', WRITER], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  await once(writer.stdout, 'data');
  await removeTree(folder);
  expect(existsSync(folder)).toBe(false);
});
