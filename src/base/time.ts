import { counted } from './counted.ts';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Local time to the minute. `Intl` would double the time that `history` takes. */
export function timeText(time: number): string {
  const local = time - new Date(time).getTimezoneOffset() * MINUTE;
  return new Date(local).toISOString().slice(0, 16).replace('T', ' ');
}

export function agoText(time: number, now: number): string {
  const span = now - time;
  if (span < MINUTE) return 'just now';
  const [size, unit] = span < 2 * HOUR ? [MINUTE, 'minute'] : span < 2 * DAY ? [HOUR, 'hour'] : [DAY, 'day'];
  return `${counted(Math.floor(span / size), unit)} ago`;
}
