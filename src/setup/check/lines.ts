import cronstrue from 'cronstrue';
import { createTask } from 'node-cron';
import { counted, withCommas } from '../../base/counted.ts';
import { faultText } from '../../base/failure.ts';
import type { Account } from '../../config/account.ts';
import { providerOf } from '../../config/providers.ts';
import type { Role } from '../../store/vocabulary.ts';
import type { Folders } from '../../sweep/observe/folders.ts';
import type { SweepReport } from '../../sweep/report.ts';
import { type Checkup, setbackText } from './checkup.ts';

/** A `note` is worth knowing, but the account works. */
export interface CheckLine {
  topic: string;
  outcome: 'ok' | 'note' | 'failed';
  detail: string;
}

type Result = Omit<CheckLine, 'topic'>;

const ok = (detail: string): Result => ({ outcome: 'ok', detail });
const note = (detail: string): Result => ({ outcome: 'note', detail });

/** What a checkup showed, in the order that it happened. What was never reached is left out. */
export function linesOf(account: Account, { server, folders, report, setback }: Checkup): CheckLine[] {
  const loggingIn = server !== undefined || setback?.stage === 'login';
  const results: Record<string, Result | Result[] | false | undefined> = {
    credentials: ok(sourceOf(account)),
    connection: (loggingIn || setback?.stage === 'tls') && ok(`${account.host}:${account.port}`),
    tls: loggingIn && ok(tlsWords(account, server?.tlsVersion)),
    login: server && ok(account.user),
    capabilities: server && capabilitiesOf(server.capabilities),
    folders: folders && ok(`${junkWords(folders)}; ${watchWords(folders)}`),
    found: folders && folderWords(folders, report).map(ok),
    warning: report?.warnings?.map((warning) => note(faultText(warning))),
    readiness: report && readinessOf(account, report),
    schedule: ok(scheduleWords(account.schedule)),
  };
  if (setback) {
    const advice = setback.stage === 'login' && account.password && providerOf(account)?.passwordAdvice;
    results[setback.stage] = { outcome: 'failed', detail: [setbackText(setback), advice].filter(Boolean).join('. ') };
  }
  return Object.entries(results).flatMap(([topic, result]) =>
    [result || []].flat().map((line) => ({ topic, ...line })),
  );
}

function sourceOf({ password }: Account): string {
  if (password === undefined) return 'OAuth token';
  if (typeof password === 'string') return 'password from the config';
  if ('env' in password) return `password from the environment variable ${password.env}`;
  return `password from ${'file' in password ? password.file : `the command "${password.command[0]}"`}`;
}

function tlsWords({ tls, ca }: Account, version = 'TLS'): string {
  if (tls === 'none') return 'none: the server is on this machine';
  return `${version}${tls === 'starttls' ? ' by STARTTLS' : ''}, certificate verified${ca ? ` against ${ca}` : ''}`;
}

function capabilitiesOf(offered: string[]): Result {
  // IMAP4rev2 (RFC 9051) has the others built in.
  const has = (name: string) => offered.includes(name) || offered.includes('IMAP4rev2');
  const lacks = [
    !has('IDLE') && 'no IDLE, so new mail waits for the schedule',
    !has('MOVE') && has('UIDPLUS') && 'no MOVE, so spam is copied and then removed',
    !has('MOVE') && !has('UIDPLUS') && 'no MOVE or UIDPLUS, so spam is copied and the original marked as deleted',
  ].filter(Boolean);
  const used = ['IDLE', 'MOVE', 'UIDPLUS', 'SPECIAL-USE', 'LIST-STATUS'].filter(has).join(', ');
  return lacks.length > 0 ? note([used, ...lacks].filter(Boolean).join('; ')) : ok(used);
}

export function junkWords({ junk, watched }: Folders): string {
  const exists = watched.some(({ role }) => role === 'junk');
  return `spam goes to "${junk}"${exists ? '' : ', which the first sweep will create'}`;
}

function watchWords({ watched }: Folders): string {
  const swept = watched.filter(({ role }) => role === 'swept').map(({ path }) => path);
  const others = watched.filter(({ role }) => role === 'ordinary').length;
  return `sweeps ${swept.join(', ')}; watches ${counted(others, 'other folder')} for rescues`;
}

const ROLES: Record<Role, string> = {
  swept: 'swept',
  junk: 'Junk',
  spam: 'spam by your word',
  sent: 'Sent',
  trash: 'Trash',
  ordinary: 'filed mail',
};

/** What each folder is taken for and, before a first sweep, what that would learn from it. */
export function folderWords({ watched }: Folders, report: SweepReport | undefined): string[] {
  const pasts = new Map(report?.past?.map((past) => [past.folder, past]));
  const order = Object.keys(ROLES);
  const lines: string[] = [];
  let others = 0;
  for (const { path, role, status } of watched.toSorted((a, b) => order.indexOf(a.role) - order.indexOf(b.role))) {
    const { ham = 0, spam = 0, doubted = 0 } = pasts.get(path) ?? {};
    const lessons = [ham && `${withCommas(ham)} good`, spam && `${withCommas(spam)} spam`].filter(Boolean);
    const facts = [
      status ? counted(status.count, 'message') : 'cannot be read',
      lessons.length > 0 && `${lessons.join(' and ')} to learn from`,
      doubted > 0 && `${doubted} left out as doubtful`,
    ].filter(Boolean);
    if (role === 'ordinary' && status && facts.length === 1) others += status.count;
    else lines.push(`${path}${path === ROLES[role] ? '' : ` (${ROLES[role]})`}: ${facts.join(', ')}`);
  }
  return others > 0 ? [...lines, `other folders (${ROLES.ordinary}): ${counted(others, 'message')}`] : lines;
}

function readinessOf({ mode }: Account, { missing, moved }: SweepReport): Result {
  if (missing) return note(`not judging yet: it needs ${missing}`);
  if (mode === 'observe') return note('only observing: set "mode" to "move" when you agree with its history');
  return ok(`ready; a sweep now would move ${counted(moved, 'message')}`);
}

function scheduleWords(schedule: string): string {
  const task = createTask(schedule, () => {});
  const [next] = task.getNextRuns(1);
  void task.destroy();
  const words = cronstrue.toString(schedule.toLowerCase(), {
    use24HourTimeFormat: true,
    throwExceptionOnParseError: false,
  });
  // The Swedish way to write a local time is ISO 8601 with a space.
  return `${words.charAt(0).toLowerCase()}${words.slice(1)}; under "mailsweep run", next at ${next?.toLocaleString('sv')}`;
}
