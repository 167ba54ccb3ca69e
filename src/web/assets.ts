import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Hono } from 'hono';

const ASSETS = [
  { name: 'script.js', source: 'script.ts', type: 'text/javascript' },
  { name: 'style.css', source: 'style.css', type: 'text/css' },
  { name: 'icon.svg', type: 'image/svg+xml' },
];

const pathOf = (name: string): string => fileURLToPath(new URL(`browser/${name}`, import.meta.url));

/** The build leaves each file beside the bundle. Where the source runs unbuilt, it is built on request. */
async function read(name: string, source?: string): Promise<string> {
  if (!source || !import.meta.url.endsWith('.ts')) return readFile(pathOf(name), 'utf8');
  const { build } = await import('esbuild');
  const { outputFiles } = await build({ entryPoints: [pathOf(source)], bundle: true, format: 'esm', write: false });
  return outputFiles.map(({ text }) => text).join('');
}

export const assetRoutes = new Hono();
for (const { name, source, type } of ASSETS) {
  assetRoutes.get(name, async (c) =>
    c.body(await read(name, source), 200, { 'Content-Type': `${type}; charset=utf-8` }),
  );
}
