import { setFlagsFromString } from 'node:v8';

/** For the service and for large jobs. Set at the start, a flag would void the code cache of Node's own modules. */
export function tuneForLongRun(): void {
  // V8 would let each heap grow to four times what is live, which doubles the peak.
  setFlagsFromString('--heap-growing-percent=40');
  // Node 20 optimises so eagerly that its compiler takes a third of the time. Later versions lack this flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=600000');
}
