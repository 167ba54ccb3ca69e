import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';

/** Builds a private copy of the CLI, so that runs side by side never see half a build. */
export default function setup({ provide }) {
  const outdir = resolve(`node_modules/.cache/mailsweep-${process.pid}`);
  execFileSync(process.execPath, ['scripts/build.js', outdir], { stdio: 'inherit' });
  provide('cli', `${outdir}/mailsweep.js`);
  return () => rmSync(outdir, { recursive: true, force: true });
}
