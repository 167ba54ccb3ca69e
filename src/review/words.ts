import { counted } from '../base/counted.ts';
import { MINUTE, timeText } from '../base/time.ts';
import { CAUSES } from '../learning/causes.ts';
import { isVerdict } from '../learning/stories.ts';
import type { Event } from '../store/history.ts';
import type { Rule } from '../store/vocabulary.ts';
import type { Explanation } from './explain.ts';

const RULES: Record<Exclude<Rule, 'score'>, string> = {
  block: 'the sender is on the block list',
  allow: 'the sender is on the allow list',
  trusted: 'you have written to the sender, or rescued their mail',
  impersonation: 'it poses as a sender that you know',
  'junked-newsletter': 'you moved an issue of this newsletter to Junk',
  established: 'it is verified mail from a well-known domain',
  pinned: 'you moved it here, or it has been taken out of Junk before',
  read: 'it was already read',
  flagged: 'it was flagged',
  answered: 'it was answered',
  'too-old': 'it was more than 7 days old ("sweep --backlog" judges old mail)',
  'not-junk': 'your mail client marked it as not junk',
  learning: 'the filter had too few lessons to judge',
  braked: 'the brake was on',
};

export const scoreText = (score: number | undefined): string => score?.toFixed(2) ?? '';

type Happening = Pick<Event, 'action' | 'rule' | 'cause' | 'count'> & Partial<Pick<Event, 'folder'>>;

const ACTIONS: Partial<Record<Event['action'], string>> = {
  observed: 'would move',
  'auto-rescued': 'brought back',
  expired: 'moved to Trash',
};

/** Whether an event takes its message for spam. */
export function leansToSpam({ action, cause }: Happening): boolean {
  if (cause) return (CAUSES[cause].label === 'spam') !== (action === 'doubted');
  return action === 'moved' || action === 'observed' || action === 'expired';
}

/** What happened, in a word or two. */
export function actionText(event: Happening): string {
  const { action, cause, count } = event;
  if (action === 'doubted') return leansToSpam(event) ? 'looks like spam' : 'probably good';
  if (action === 'moved' && count && count > 1) return `moved ${count} copies`;
  if (!cause) return ACTIONS[action] ?? action;
  return `${CAUSES[cause].grade === 'inferred' ? 'inferred' : 'learnt'} ${leansToSpam(event) ? 'spam' : 'good'}`;
}

/** Whether the score is all that there is to say of why it happened. */
export const isByScore = (event: Event): boolean => isVerdict(event) && event.rule === 'score';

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
      return `a digest was put in ${folder}, where you can delete it like any other mail`;
    default:
      return rule && rule !== 'score' ? RULES[rule] : `it scored ${action === 'kept' ? 'under' : 'over'} the cut`;
  }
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

export function retryText(retryAt: number, now: number): string {
  const minutes = Math.round((retryAt - now) / MINUTE);
  const wait = minutes < 1 ? 'less than a minute' : counted(minutes, 'minute');
  return `The service tries again in ${wait}, at ${timeText(retryAt).slice(-5)}.`;
}
