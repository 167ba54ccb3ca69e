// Preloaded into the CLI. A state file is written by a rename, so this dies just before or after the Nth of those.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const [side, nth] = process.env.KILL_AT.split(' ');
const rename = fs.rename;
let writes = 0;

fs.rename = (from, to, done) => {
  if (!to.endsWith('.json') || ++writes !== Number(nth)) return rename(from, to, done);
  if (side === 'after') fs.renameSync(from, to);
  process.kill(process.pid, 'SIGKILL');
};
syncBuiltinESMExports();
