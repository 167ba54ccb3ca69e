import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MINUTE } from '../../src/base/time.ts';
import { LEDGER } from '../../src/ledger/format.ts';
import { HISTORY } from '../../src/store/history.ts';

/** Writes the history and ledger that these verdicts would have left: a minute apart, and the last one just now. */
export function writeVerdicts(stateDir, verdicts) {
  const now = Date.now();
  const events = verdicts.map(({ score, cut = 0, ...given }, index) => ({
    at: now - (verdicts.length - index) * MINUTE,
    id: index.toString(16).padStart(24, '0'),
    action: score > cut ? 'moved' : 'kept',
    sender: `sender${index}@example.net`,
    name: `Sender Number ${index}`,
    folder: 'INBOX',
    rule: 'score',
    score,
    cut,
    ...given,
  }));
  const entries = events.map(({ id, at, action }, index) => {
    const [side, folder] = action === 'moved' ? ['junk', 'Junk'] : ['kept', 'INBOX'];
    return { id, side, folder, uid: index + 1, received: at, seen: at };
  });
  mkdirSync(stateDir, { recursive: true });
  const write = ({ name, version, empty }, data) =>
    writeFileSync(join(stateDir, name), JSON.stringify({ version, ...empty(), ...data }));
  write(HISTORY, { events });
  write(LEDGER, { entries });
}

/** A full history. Every third message is spam. */
export const tenThousand = (name) =>
  Array.from({ length: 10_000 }, (_, n) => ({
    subject: `${name} ${n}.`,
    score: (n % 3 ? -1 : 1) * (0.1 + (n % 97) / 50),
  }));
