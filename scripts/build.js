// Usage: node scripts/build.js [OUTDIR]
//
// Builds the command, the library and the files that the review page sends to a browser. With OUTDIR, as in tests, the
// library's types are left out.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/**
 * The libraries of many small files that most sweeps load. Loaded one by one they slow each start, so they go inside the
 * bundle. All others stay outside, where their security fixes reach users without a release of ours.
 */
const BUNDLED = `
  @exodus/bytes env-paths fast-string-truncated-width is-safe-filename jsonc-parser leven p-limit p-map yocto-queue zod
  atomically stubborn-fs stubborn-utils when-exit
`.match(/\S+/g);
const ENTRIES = { mailsweep: 'src/cli/main.ts', index: 'src/index.ts', 'parse-worker': 'src/mail/parse-worker.ts' };

/** One string is read in a tenth of the time of an array of 30,000. */
const listsAsText = {
  name: 'lists-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /[/\\]data[/\\][\w-]+\.json$/ }, ({ path }) => {
      const lines = JSON.parse(readFileSync(path, 'utf8')).join('\n');
      return { contents: `export default ${JSON.stringify(lines)}.split('\\n')` };
    });
  },
};

const [outdir = 'dist'] = process.argv.slice(2);
const manifestIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
const { dependencies } = manifestIn('.');

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: Object.fromEntries(Object.entries(ENTRIES).filter(([, file]) => existsSync(file))),
  outdir,
  bundle: true,
  // Each command loads only its own chunks.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['esbuild', ...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name))],
  plugins: [listsAsText],
  // Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'warning',
});

await build({
  entryPoints: ['script.ts', 'style.css', 'icon.svg'].map((name) => `src/web/browser/${name}`),
  outdir: `${outdir}/browser`,
  bundle: true,
  format: 'esm',
  loader: { '.svg': 'copy' },
  logLevel: 'warning',
});

const folders = Object.values(metafile.outputs)
  .flatMap(({ inputs }) => Object.keys(inputs))
  .flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = manifestIn(folder);
  // `npm audit` knows only what is listed there.
  if (dependencies[name] !== version)
    throw new Error(`${name} is bundled: list it in "dependencies" as exactly ${version}`);
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, 'utf8')}`;
});
writeFileSync(`${outdir}/LICENSES.txt`, licences.join('\n\n'));

if (outdir === 'dist' && existsSync(ENTRIES.index)) {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.library.json'], {
    stdio: 'inherit',
  });
}
