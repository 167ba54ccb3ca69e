// Loaded with --import: the process gets SIGTERM while its first state file is written but not yet renamed.
import fs from 'node:fs';

const { fsync } = fs;
let sent = false;

fs.fsync = (descriptor, done) => {
  if (sent) return fsync(descriptor, done);
  sent = true;
  process.kill(process.pid, 'SIGTERM');
  setTimeout(fsync, 200, descriptor, done);
};
