import type { Entry, Rescue } from '../../ledger/format.ts';
import type { Cause } from '../../store/lessons.ts';
import type { Finding } from '../../store/vocabulary.ts';

export interface Situation {
  /** Where the ledger had it. `filed` is kept, in a folder that is not swept. */
  was: Entry['side'] | 'filed' | 'unknown';
  now: 'swept' | 'junk' | 'ordinary' | 'spam' | 'both sides';
  finding: Finding;
  /** It has gained our keyword, and not from us: another installation has moved it. */
  marked?: boolean;
}

export interface Ruling {
  /** Absent if the ledger's place for it stands. */
  side?: 'kept' | 'junk';
  pin?: true;
  judge?: true;
  lesson?: Cause | 'drop';
  /** A lesson that counts only if the message has left its old place: a copy is not a rescue. */
  rescue?: Rescue['cause'];
  /** Our own move has arrived. */
  confirmed?: true;
}

const ORDER_UNKNOWN = { pin: true, lesson: 'drop' } as const;

/** The rules table. */
export function rule({ was, now, finding, marked }: Situation): Ruling {
  if (now === 'spam') return { side: 'junk', lesson: 'spam-folder' };
  if (now === 'both sides') return { side: 'kept', ...ORDER_UNKNOWN };
  if (finding === 'backlog') {
    if (was === 'junk') return { pin: true };
    return was === 'moving' ? {} : { side: 'kept', judge: true };
  }
  const arrived = finding === 'arrival';

  switch (`${was} → ${now}` as const) {
    case 'unknown → swept':
    case 'unknown → ordinary':
      return { side: 'kept', judge: true };
    case 'unknown → junk':
      return { side: 'junk', lesson: 'in-junk' };
    case 'moving → junk':
      return { side: 'junk', confirmed: true };
    case 'kept → junk':
    case 'filed → junk':
      if (marked) return { side: 'junk' };
      return arrived ? { side: 'junk', lesson: 'dragged' } : { side: 'junk', ...ORDER_UNKNOWN };
    case 'junk → swept':
      return arrived ? { side: 'kept', pin: true, rescue: 'rescued' } : { side: 'kept', ...ORDER_UNKNOWN };
    case 'moving → swept':
      return arrived ? { side: 'kept', pin: true, lesson: 'rescued' } : { side: 'kept', ...ORDER_UNKNOWN };
    case 'junk → ordinary':
      return { side: 'kept', pin: true, rescue: 'filed' };
    case 'moving → ordinary':
      return { side: 'kept', pin: true };
    case 'filed → swept':
      return arrived ? { side: 'kept', pin: true } : { side: 'kept' };
    case 'kept → swept':
    case 'kept → ordinary':
    case 'filed → ordinary':
      return marked ? { side: 'kept', pin: true } : { side: 'kept' };
    case 'junk → junk':
      return { side: 'junk' };
  }
}
