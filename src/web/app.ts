import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import pLimit from 'p-limit';
import { Failure, messageOf } from '../base/failure.ts';
import type { Account, Config } from '../config/account.ts';
import { type Corrected, correct } from '../review/correct.ts';
import { explain } from '../review/explain.ts';
import { assetRoutes } from './assets.ts';
import { type Access, monitorsOnly, ownOriginOnly, strictHeaders, tokenHoldersOnly } from './guard.ts';
import { linkTo } from './markup.ts';
import { monitorRoutes } from './monitor.ts';
import { accountsPage } from './pages/accounts.ts';
import { historyPage } from './pages/history.ts';
import { troublePage } from './pages/layout.ts';
import { changeList } from './pages/lists.ts';
import { correctedPage, EVIDENCE_EACH_WAY, listChangedPage, messagePage } from './pages/message.ts';
import { reviewPage } from './pages/review.ts';
import type { Row } from './pages/rows.ts';
import type { Moment } from './pages/standing.ts';
import type { Overview, RecordCache } from './records.ts';

export interface Site {
  /** Asked on every request, since the config can change. */
  config(): Promise<Config>;
  /** Resolves when a sweep of the account has ended. */
  sweepNow(account: Account): Promise<void>;
  /** The page is served by the service itself. */
  inService: boolean;
}

const STATUS = { done: 200, already: 200, pending: 202, trashed: 410, gone: 410, failed: 502 } as const;

function pageRoutes(site: Site, records: RecordCache): Hono {
  // Each explanation loads a model and may log in, and servers allow few connections.
  const inTurn = pLimit(2);
  const overviews = async (): Promise<Overview[]> => records.overviewsOf((await site.config()).accounts);
  const moment = (): Moment => ({ now: Date.now(), inService: site.inService });

  async function accountAsked({ req }: Context): Promise<Account> {
    const account = (await site.config()).accounts.find(({ name }) => name === req.query('account'));
    if (!account) throw new HTTPException(404, { message: 'That account is not in the config.' });
    return account;
  }

  async function rowAsked(c: Context): Promise<Row> {
    const { account, history, damage } = await records.overviewOf(await accountAsked(c));
    if (damage) throw new Failure('permanent', damage);
    const listed = history.latest(c.req.query('id') ?? '');
    if (!listed) throw new HTTPException(404, { message: 'That message is not in the history.' });
    return { ...listed, account };
  }

  return new Hono()
    .get('/', async (c) => c.html(reviewPage(await overviews(), moment())))
    .get('/accounts', async (c) => c.html(accountsPage(await overviews(), c.req.query(), moment())))
    .get('/history', async (c) => c.html(historyPage(await overviews(), c.req.query())))
    .post('/sweep', async (c) => {
      const account = await accountAsked(c);
      await site.sweepNow(account);
      return c.redirect(c.req.query('from') === 'accounts' ? linkTo('accounts', { account: account.name }) : './', 303);
    })
    .get('/message', async (c) => {
      const row = await rowAsked(c);
      return c.html(messagePage(row, await inTurn(() => explain(row.account, row.event.id, EVIDENCE_EACH_WAY))));
    })
    .post('/list', async (c) => {
      const { ok, outcome } = await changeList(await site.config(), await rowAsked(c), c.req.query());
      return c.html(listChangedPage(await rowAsked(c), outcome), ok ? 200 : 409);
    })
    .post('/:correction{(?:spam|not-spam)}', async (c) => {
      const { account, event } = await rowAsked(c);
      const { id } = event;
      const correction = c.req.param('correction') === 'spam' ? 'spam' : 'not-spam';
      const [corrected = { id, outcome: 'gone' }] = await correct(account, [id], correction).catch(
        (error: unknown): Corrected[] => [{ id, outcome: 'failed', error: messageOf(error) }],
      );
      return c.html(correctedPage(await rowAsked(c), correction, corrected), STATUS[corrected.outcome]);
    });
}

export function createApp(site: Site, access: Access, records: RecordCache): Hono {
  const base = access.url?.pathname ?? '/';
  // A proxy may pass on the path of `--url`, or take it off.
  const getPath = ({ url }: Request): string => {
    const { pathname } = new URL(url);
    return pathname.startsWith(base) ? pathname.slice(base.length - 1) : pathname;
  };
  return new Hono({ getPath })
    .use(strictHeaders, ownOriginOnly(access))
    .route('/', assetRoutes)
    .route('/:folder', assetRoutes)
    .use('/metrics', monitorsOnly(access))
    .route(
      '/',
      monitorRoutes(async () => records.overviewsOf((await site.config()).accounts)),
    )
    .use(tokenHoldersOnly(access))
    .route('/:folder/', pageRoutes(site, records))
    .notFound((c) => c.html(troublePage('There is no such page.'), 404))
    .onError((error, c) => c.html(troublePage(messageOf(error)), error instanceof HTTPException ? error.status : 500));
}
