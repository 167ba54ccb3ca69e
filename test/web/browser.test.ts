import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { afterASweep } from '../review/desk.ts';
import { makeCertificate } from '../support/certificates.ts';
import { scratchFolder } from '../support/cli.ts';
import { freePort, listen } from '../support/daemon.ts';
import { hasChromium, launchChromium } from './browser.ts';
import { about, siteFor, startServing } from './site.ts';

const MARKUP = `<img src=x onerror="document.title='run'"></a><script>document.title='run'</script> &amp; "'`;

if (!hasChromium) {
  const missing = 'Chromium is not on PATH (on Debian: apt-get install chromium)';
  if (process.env.CI) throw new Error(`${missing}, and CI must run every test`);
  process.stderr.write(`${missing}: the review page's browser tests are left out.\n`);
}

describe.skipIf(!hasChromium)('in Chromium', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function open(box, options = {}) {
    const site = await siteFor(box);
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    const complaints = [];
    const origins = new Set();
    page.on('console', (message) => complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('request', (request) => origins.add(new URL(request.url()).origin));
    await page.goto(site.link);
    const rowOf = (message) => page.locator(`.row[data-message="${about(box, message)}"]`).first();
    return { ...site, page, rowOf, complaints, origins };
  }

  /** Another site on this machine, which records the cookies that it is sent. */
  async function neighbour(body) {
    const cookies = [];
    const server = createServer(({ headers }, response) => {
      cookies.push(headers.cookie);
      response.setHeader('content-type', 'text/html').end(body);
    });
    onTestFinished(() => server.close().closeAllConnections());
    return { cookies, url: `http://127.0.0.1:${await listen(server)}/` };
  }

  test.each([true, false])('"Not spam" puts mail in the inbox and adds one lesson (script: %s)', async (script) => {
    const { box, spam, otherSpam } = await afterASweep();
    const before = box.lessons().length;
    const { page, rowOf, complaints } = await open(box, { javaScriptEnabled: script });
    expect(page.url()).not.toContain('token');
    await rowOf(spam).getByRole('button', { name: 'Not spam' }).click();
    await page.getByText('Now in INBOX').waitFor();
    expect([await box.owner.where(spam), await box.owner.where(otherSpam)]).toEqual([['INBOX'], [box.junk]]);
    expect([box.lessons().length - before, box.lessonOf(spam)]).toEqual([1, 'strong ham']);
    expect(await box.sweep()).toMatchObject({ ok: true, moved: 0, learned: { ham: 0, spam: 0 } });
    expect(complaints).toEqual([]);
  });

  test('the keyboard alone opens a row, calls it spam and takes that back', async () => {
    const { box, ham } = await afterASweep();
    const { page, home } = await open(box);
    await page.goto(`${home}history`);
    await page.getByRole('searchbox').pressSequentially(`${ham.from}\n`);
    await page.waitForURL(/q=/);
    for (const key of ['j', 'Enter']) await page.keyboard.press(key);
    await page.getByText('because it scored under the cut').waitFor();
    await page.keyboard.press('s');
    await page.getByText(`Now in ${box.junk}`).waitFor();
    expect([await box.owner.where(ham), box.lessonOf(ham)]).toEqual([[box.junk], 'strong spam']);
    await page.keyboard.press('n');
    await page.getByText('Now in INBOX').waitFor();
    expect([await box.owner.where(ham), box.lessonOf(ham)]).toEqual([['INBOX'], 'strong ham']);
  });

  test('a slow double click does not take a correction back, and a later click does', async () => {
    const { box, spam } = await afterASweep();
    const { page, rowOf } = await open(box);
    const methods = [];
    page.on('request', (request) => methods.push(request.method()));
    await rowOf(spam).getByRole('button').click();
    await page.getByText('Now in INBOX').waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect([await rowOf(spam).getAttribute('aria-busy'), methods.filter((it) => it === 'POST')]).toEqual([
      'false',
      ['POST'],
    ]);
    await rowOf(spam).getByRole('button').click();
    await page.getByText(`Now in ${box.junk}`).waitFor();
    expect([await box.owner.where(spam), box.lessonOf(spam)]).toEqual([[box.junk], 'strong spam']);
  });

  test('mail full of markup shows as text with its evidence, fits a phone and loads nothing', async () => {
    const { box } = await afterASweep();
    const { url, cookies } = await neighbour('');
    const text = `${box.post.spam().text}<img src="${url}">&lt;h1&gt;big&lt;/h1&gt; &#x202e;${'wide'.repeat(99)}`;
    const hostile = box.post.spam({ subject: `${MARKUP} \u202egpj.exe`, text });
    await box.owner.deliver(hostile);
    await box.sweep();
    const { page, rowOf, home, origin, origins, complaints } = await open(box, {
      viewport: { width: 320, height: 640 },
    });
    const overflow = () => page.evaluate('document.documentElement.scrollWidth - innerWidth');
    for (const path of ['accounts', '']) {
      await page.goto(home + path);
      expect(await overflow()).toBeLessThanOrEqual(0);
    }
    await page.goto(`${home}history?${new URLSearchParams({ q: MARKUP })}`);
    expect(await page.getByRole('searchbox').inputValue()).toBe(MARKUP);
    expect(await rowOf(hostile).getByRole('link').textContent()).toBe(`${MARKUP} \ufffdgpj.exe`);
    await rowOf(hostile).getByRole('link').click();
    expect(await page.locator('.letter').textContent()).toContain('<h1>big</h1> \ufffdwide');
    expect(await page.locator('.letter mark.spam').count()).toBeGreaterThan(0);
    expect(await page.locator('main :is(img, script, font), .letter a').count()).toBe(0);
    expect(await overflow()).toBeLessThanOrEqual(0);
    expect([await page.title(), [...origins], cookies, complaints]).toEqual(['History · mailsweep', [origin], [], []]);
    expect(await box.owner.flagsOf(hostile)).not.toContain('\\Seen');
  });

  test('a site on another local port is not sent the cookie, and its form is refused', async () => {
    const { box, spam } = await afterASweep();
    const { page, home } = await open(box);
    const { url, cookies } = await neighbour(
      `<form method="post" action="${home}not-spam${about(box, spam)}"><button>`,
    );
    await page.goto(url);
    const [response] = await Promise.all([page.waitForResponse(/not-spam/), page.click('button')]);
    expect([response.status(), cookies.filter(Boolean)]).toEqual([403, []]);
    expect(await box.owner.where(spam)).toEqual([box.junk]);
  });

  test('behind a TLS proxy, a link without the token leads to its message, which can be rescued', async () => {
    const { box, spam } = await afterASweep();
    const { cert, key } = makeCertificate(scratchFolder(), 'self-signed');
    const port = await freePort();
    const proxy = createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, (client) => {
      pipeline(client, connect(port, '127.0.0.1'), client, () => {});
    });
    onTestFinished(() => void proxy.close());
    const url = `https://localhost:${await listen(proxy)}/mail/`;
    const { output } = await startServing(box.config(), 'web', '--listen', `127.0.0.1:${port}`, '--url', url);
    const page = await browser.newPage({ ignoreHTTPSErrors: true });
    onTestFinished(() => page.close());
    await page.goto(/https:\S+/.exec(output.stdout)[0]);
    await page.goto(`${url}message${about(box, spam)}`, { waitUntil: 'commit' });
    await page.getByRole('button', { name: 'Not spam' }).click();
    await page.getByText('Now in INBOX').waitFor();
    expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
  });

  test('the bare address works in a browser that has opened the link, until its cookie is gone', async () => {
    const { box, spam } = await afterASweep();
    const { page, origin, rowOf } = await open(box);
    await page.goto(`${origin}/history`, { waitUntil: 'commit' });
    await page.getByRole('searchbox').waitFor();
    await page.context().clearCookies();
    await rowOf(spam).getByRole('button').click();
    expect(await rowOf(spam).locator('.outcome p').textContent()).toContain('Open the link');
    expect(await box.owner.where(spam)).toEqual([box.junk]);
  });
});
