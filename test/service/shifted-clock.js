// Loaded with --import: `Date` is ahead by the milliseconds in the file $CLOCK_SHIFT, while timers go on as before.
import { readFileSync } from 'node:fs';

const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(process.env.CLOCK_SHIFT, 'utf8'));

globalThis.Date = new Proxy(RealDate, {
  construct: (_, args) => (args.length > 0 ? new RealDate(...args) : new RealDate(now())),
  get: (target, key) => (key === 'now' ? now : target[key]),
});
