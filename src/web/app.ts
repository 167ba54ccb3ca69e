import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import pLimit from 'p-limit';
import { Failure, messageOf } from '../base/failure.ts';
import type { Account, Config } from '../config/account.ts';
import { type Corrected, correct } from '../review/correct.ts';
import { explain } from '../review/explain.ts';
import { assetRoutes } from './assets.ts';
import { type Access, monitorsOnly, ownOriginOnly, strictHeaders, tokenHoldersOnly } from './guard.ts';
import { monitorRoutes } from './monitor.ts';
import { accountsPage } from './pages/accounts.ts';
import { historyPage } from './pages/history.ts';
import { troublePage } from './pages/layout.ts';
import { correctedPage, EVIDENCE_EACH_WAY, messagePage } from './pages/message.ts';
import { reviewPage } from './pages/review.ts';
import type { Row } from './pages/rows.ts';
import { recordsOf } from './records.ts';

export interface Site {
  /** Asked on every request, since the config can change. */
  config(): Promise<Config>;
}

const STATUS = { done: 200, already: 200, gone: 410, failed: 502 } as const;

function pageRoutes(accounts: () => Promise<Account[]>): Hono {
  // Each explanation loads a model and may log in, and servers allow few connections.
  const inTurn = pLimit(2);

  async function rowAsked({ req }: Context): Promise<Row> {
    const account = (await accounts()).find(({ name }) => name === req.query('account'));
    if (!account) throw new HTTPException(404, { message: 'That account is not in the config.' });
    const { latest, corrections, trouble } = await recordsOf(account);
    if (trouble) throw new Failure('permanent', trouble);
    const event = latest.get(req.query('id') ?? '');
    if (!event) throw new HTTPException(404, { message: 'That message is not in the history.' });
    return { account, event, correction: corrections.get(event.id) };
  }

  return new Hono()
    .get('/', async (c) => c.html(await reviewPage(await accounts(), Date.now())))
    .get('/accounts', async (c) => c.html(await accountsPage(await accounts(), c.req.query(), Date.now())))
    .get('/history', async (c) => c.html(await historyPage(await accounts(), c.req.query())))
    .get('/message', async (c) => {
      const row = await rowAsked(c);
      return c.html(messagePage(row, await inTurn(() => explain(row.account, row.event.id, EVIDENCE_EACH_WAY))));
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

export function createApp(site: Site, access: Access): Hono {
  const accounts = async (): Promise<Account[]> => (await site.config()).accounts;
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
    .route('/', monitorRoutes(accounts))
    .use(tokenHoldersOnly(access))
    .route('/:folder/', pageRoutes(accounts))
    .notFound((c) => c.html(troublePage('There is no such page.'), 404))
    .onError((error, c) => c.html(troublePage(messageOf(error)), error instanceof HTTPException ? error.status : 500));
}
