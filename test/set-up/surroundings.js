// Loaded before the CLI. It keeps every look-up on this machine, and passes pipes off as a terminal if asked to.
import dns from 'node:dns';

dns.setServers([process.env.TEST_DNS]);
const { lookup } = dns;
dns.lookup = (host, options, done) => {
  if (['localhost', '127.0.0.1'].includes(host)) return lookup(host, options, done);
  process.nextTick(done ?? options, Object.assign(new Error(`no ${host} in tests`), { code: 'ENOTFOUND' }));
};

if (process.env.TEST_TERMINAL) {
  Object.assign(process.stdin, { isTTY: true, setRawMode() {} });
  // Unlike a terminal, a paused pipe would keep the process alive.
  process.stdin.on('pause', () => process.stdin.unref()).on('resume', () => process.stdin.ref());
  Object.assign(process.stdout, { isTTY: true, columns: 200, rows: 50, hasColors: () => false });
}
