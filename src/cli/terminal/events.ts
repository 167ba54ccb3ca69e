import { actionText, isAboutMessage, reasonText, scoreText, shortId } from '../../review/words.ts';
import type { Event } from '../../store/history.ts';
import type { Cell } from './table.ts';

const STYLES: Partial<Record<Event['action'], Cell['style']>> = { moved: 'red', observed: 'yellow', learnt: 'cyan' };

/** The columns in which every command lists a message. */
export function eventCells(event: Event, action = actionText(event)): (string | Cell)[] {
  if (!isAboutMessage(event)) return ['', action, '', '', { text: reasonText(event) }];
  return [
    { text: shortId(event.id), style: 'dim' },
    { text: action, style: STYLES[event.action] },
    { text: scoreText(event.score), right: true },
    { text: event.sender || '(no sender)', most: 32 },
    { text: event.subject || '(no subject)', most: 50 },
    { text: event.rule === 'score' && event.action !== 'returned' ? '' : reasonText(event), style: 'dim' },
  ];
}

export function eventJson({ at, id, ...rest }: Event): object {
  return { id: shortId(id), time: new Date(at).toISOString(), ...rest };
}
