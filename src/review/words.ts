import { counted } from '../base/counted.ts';
import { DAY, HOUR, MINUTE } from '../base/time.ts';
import { CAUSES } from '../learning/causes.ts';
import type { Event } from '../store/history.ts';
import type { Rule } from '../store/vocabulary.ts';
import type { Explanation } from './explain.ts';

const SHORT_ID = 8;

const RULES: Record<Exclude<Rule, 'score'> | 'impersonation' | 'junked-newsletter' | 'established', string> = {
  block: 'the sender is on the block list',
  allow: 'the sender is on the allow list',
  trusted: 'you have written to the sender, or rescued their mail',
  impersonation: 'it poses as a sender that you know',
  'junked-newsletter': 'you moved an issue of this newsletter to Junk',
  established: 'it is verified mail from a well-known domain',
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

type Happening = Pick<Event, 'action' | 'rule' | 'cause' | 'count'> & Partial<Pick<Event, 'folder'>>;

const ACTIONS: Partial<Record<Event['action'], string>> = {
  observed: 'would move',
  'auto-rescued': 'brought back',
  expired: 'moved to Trash',
};

/** What happened, in a word or two. */
export function actionText({ action, cause }: Happening): string {
  if (!cause) return ACTIONS[action] ?? action;
  const isSpam = CAUSES[cause].label === 'spam';
  if (action === 'doubted') return isSpam ? 'probably good' : 'looks like spam';
  return `learnt ${isSpam ? 'spam' : 'good'}`;
}

/** Why it happened, as a clause. */
export function reasonText({ action, rule, cause, count = 0, folder }: Happening): string {
  if (cause) {
    const { label, words } = CAUSES[cause];
    return action === 'doubted' ? `${words}, but it looks ${label === 'spam' ? 'good' : 'like spam'}` : words;
  }
  switch (action) {
    case 'returned':
      return 'you undid the sweep';
    case 'auto-rescued':
      return 'your provider junked good mail from a sender that you know';
    case 'expired':
      return 'it had been in Junk for longer than "expireJunkDays"';
    case 'housekeeping':
      return `${counted(count, 'message')} came to ${folder} in one go, so nothing was learnt`;
    case 'digest':
      return `a digest was put in ${folder}`;
    default:
      return rule && rule !== 'score' ? RULES[rule] : `it scored ${action === 'kept' ? 'under' : 'over'} the cut`;
  }
}

/** Whether an event is about one message, which has a sender and can be looked at. */
export const isAboutMessage = ({ action }: Event): boolean => action !== 'housekeeping' && action !== 'digest';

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
