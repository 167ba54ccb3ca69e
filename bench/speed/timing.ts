import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';

/** A short process varies more, and costs little to repeat. */
const RUNS = { long: Number(process.env.BENCH_RUNS ?? 3), short: Number(process.env.BENCH_RUNS ?? 7) };

export interface Run {
  seconds: number;
  stdout: string;
  stderr: string;
}

export interface Row {
  work: string;
  measured: string;
  target: string;
  /** Absent where there is no target to meet. */
  met?: boolean;
}

/** Wall time of a whole process. Any exit status but those given is an error. */
export async function run([program = '', ...args]: string[], { env = {}, statuses = [0] } = {}): Promise<Run> {
  const began = performance.now();
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  child.stdout.on('data', (chunk) => chunks.stdout.push(chunk));
  child.stderr.on('data', (chunk) => chunks.stderr.push(chunk));
  const [status] = await once(child, 'close');
  const seconds = (performance.now() - began) / 1000;
  const [stdout, stderr] = [String(Buffer.concat(chunks.stdout)), String(Buffer.concat(chunks.stderr))];
  if (!statuses.includes(status)) throw new Error(`${program} ${args.join(' ')} exited with ${status}: ${stderr}`);
  return { seconds, stdout, stderr };
}

/** With the process's peak resident memory, from GNU time. */
export async function runWithMemory(command: string[]): Promise<Run & { megabytes: number }> {
  const result = await run(['/usr/bin/time', '-f', '%M', ...command]);
  return { ...result, megabytes: Math.round(Number(result.stderr.trim().split('\n').at(-1)) / 1024) };
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

type Contender = () => Promise<{ seconds: number }>;

/** The median seconds of each contender. They take turns, so that a busy spell slows them all alike. */
async function race(rounds: number, contenders: Contender[]): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) times[index]?.push((await contender()).seconds);
  }
  return times.map((seconds) => quantile(seconds, 0.5));
}

export const medians = (...contenders: Contender[]): Promise<number[]> => race(RUNS.long, contenders);
export const shortMedians = (...contenders: Contender[]): Promise<number[]> => race(RUNS.short, contenders);

export const secondsText = (seconds: number): string => `${seconds.toFixed(seconds < 0.1 ? 3 : 2)} s`;

/** A row for a time that may be at most so many times another. */
export function atMost(work: string, seconds: number, most: number, other: number, otherName: string): Row {
  const measured = `${(seconds / other).toFixed(2)}× ${otherName} (${secondsText(seconds)} against ${secondsText(other)})`;
  return { work, measured, target: `at most ${most}×`, met: seconds <= most * other };
}

/** A row for a speed that must be at least so many times a peer's. */
export function asFast(work: string, seconds: number, least: number | undefined, peer: number, peerName: string): Row {
  const measured = `${(peer / seconds).toFixed(2)}× as fast as ${peerName} (${secondsText(seconds)} against ${secondsText(peer)})`;
  return least
    ? { work, measured, target: `at least ${least}×`, met: peer >= least * seconds }
    : { work, measured, target: '' };
}

export function under(work: string, value: number, most: number, unit: string): Row {
  return { work, measured: `${value} ${unit}`, target: `at most ${most}`, met: value <= most };
}

/** Memory in MB and CPU time in seconds of a running process. */
export function usageOf(pid: number | undefined): { resident: number; peak: number; cpu: number } {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (name: string): number =>
    Math.round(Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1]) / 1024);
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).map(Number);
  return { resident: megabytes('VmRSS'), peak: megabytes('VmHWM'), cpu: (user + system) / 100 };
}
