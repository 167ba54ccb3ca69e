import { SECOND } from '../base/time.ts';

const CHECK_EVERY_MS = SECOND;
/** More than a busy process is ever late by. */
const TOLERANCE_MS = 20 * SECOND;

/** Calls `onJump` when the machine has slept or its clock has been set. Gives a function that stops watching. */
export function watchClock(onJump: (seconds: number) => void): () => void {
  let last = Date.now();
  const timer = setInterval(() => {
    const jump = Date.now() - last - CHECK_EVERY_MS;
    last = Date.now();
    if (Math.abs(jump) > TOLERANCE_MS) onJump(Math.round(jump / SECOND));
  }, CHECK_EVERY_MS);
  return () => clearInterval(timer);
}
