// npm runs this to build a clone, or a copy that it installs from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// For a global install, npm leaves out the tools of the build, and passes its --global on to this npm.
if (!existsSync('node_modules/esbuild')) {
  const here = '--global=false --location=project --prefix=.';
  execSync(`npm ci --include=dev ${here} --ignore-scripts --no-audit --no-fund`, { stdio: 'inherit' });
}
await import('./build.js');
