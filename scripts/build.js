// Usage: node scripts/build.js [OUTDIR]
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? 'dist';
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: { mailsweep: 'src/cli/main.ts', 'parse-worker': 'src/mail/parse-worker.ts' },
  outdir,
  bundle: true,
  // Each command loads only its own chunks.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Dependencies stay outside, so that their security fixes reach users without a release of ours.
  external: Object.keys(manifest.dependencies),
  logLevel: 'warning',
});
// zod alone is bundled: loading all its files would double the time that `status` takes.
copyFileSync('node_modules/zod/LICENSE', `${outdir}/zod.LICENSE`);
