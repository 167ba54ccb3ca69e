import { counted } from '../base/counted.ts';
import { DAY, HOUR, MINUTE } from '../base/time.ts';
import { CAUSES } from '../learning/causes.ts';
import type { Event } from '../store/history.ts';
import type { Rule } from '../store/vocabulary.ts';
import type { Explanation } from './explain.ts';

const SHORT_ID = 8;

const RULES: Record<Exclude<Rule, 'score'>, string> = {
  block: 'the sender is on the block list',
  allow: 'the sender is on the allow list',
  trusted: 'you have written to the sender, or rescued their mail',
  pinned: 'it has been taken out of Junk before',
  read: 'it was already read',
  flagged: 'it was flagged',
  answered: 'it was answered',
  'too-old': 'it was more than 7 days old ("sweep --backlog" judges old mail)',
  'not-junk': 'your mail client marked it as not junk',
  learning: 'the filter had too few lessons to judge',
  braked: 'the brake was on',
};

export const shortId = (id: string): string => id.slice(0, SHORT_ID);

export const scoreText = (score: number | undefined): string => score?.toFixed(2) ?? '';

/** What happened, in a word or two. */
export function actionText({ action, cause }: Pick<Event, 'action' | 'cause'>): string {
  if (cause) return `learnt ${CAUSES[cause].label === 'spam' ? 'spam' : 'good'}`;
  return action === 'observed' ? 'would move' : action;
}

/** Why it happened, as a clause. */
export function reasonText({ action, rule, cause }: Pick<Event, 'action' | 'rule' | 'cause'>): string {
  if (cause) return CAUSES[cause].words;
  if (action === 'returned') return 'you undid the sweep';
  if (rule && rule !== 'score') return RULES[rule];
  return `it scored ${action === 'kept' ? 'under' : 'over'} the cut`;
}

/** What the filter makes of a message today. */
export function outlookText({ verdict, senderRule, missing, lesson, unavailable }: Explanation): string {
  if (!verdict) return `its text is not to be had: ${unavailable}`;
  const side = verdict.spam ? 'spam' : 'not spam';
  const scores = `score ${scoreText(verdict.score)} against a cut of ${scoreText(verdict.cut)}: ${side}`;
  if (senderRule) return `${scores}; but the sender decides, as ${reasonText({ action: 'kept', rule: senderRule })}`;
  if (missing) return `${scores}; but nothing is moved until the filter has ${missing}`;
  return lesson ? `${scores}, having learnt this message` : scores;
}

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
