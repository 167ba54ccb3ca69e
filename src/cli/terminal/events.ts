import { printable } from '../../base/printable.ts';
import { isAboutMessage } from '../../learning/stories.ts';
import { actionText, isByScore, reasonText, scoreText } from '../../review/words.ts';
import { type Event, shortId } from '../../store/history.ts';
import type { Cell } from './table.ts';
import { fit } from './width.ts';

const STYLES: Partial<Record<Event['action'], Cell['style']>> = { moved: 'red', observed: 'yellow', learnt: 'cyan' };

const MAX_NAME_WIDTH = 20;
const MAX_ADDRESS_LENGTH = 36;

/** A name can be made to look like an address, so the real one always follows it, and never loses its end. */
function senderText({ name, sender }: Event): string {
  const address =
    sender.length > MAX_ADDRESS_LENGTH ? `…${sender.slice(1 - MAX_ADDRESS_LENGTH)}` : sender || 'no address';
  if (!name || name === sender) return sender ? address : '(no sender)';
  return `${fit(printable(name), MAX_NAME_WIDTH).text} <${address}>`;
}

/** The columns in which every command lists a message. */
export function eventCells(event: Event, action = actionText(event)): (string | Cell)[] {
  if (!isAboutMessage(event)) return ['', action, '', '', '', { text: reasonText(event), style: 'dim' }];
  return [
    { text: shortId(event.id), style: 'dim' },
    { text: action, style: STYLES[event.action] },
    { text: scoreText(event.score), right: true },
    senderText(event),
    { text: event.subject || '(no subject)', most: 50 },
    { text: isByScore(event) ? '' : reasonText(event), style: 'dim' },
  ];
}

export function eventJson({ at, id, ...rest }: Event): Omit<Event, 'at'> & { time: string } {
  return { id: shortId(id), time: new Date(at).toISOString(), ...rest };
}
