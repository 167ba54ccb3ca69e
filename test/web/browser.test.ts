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
import { about, siteFor, startServing, until } from './site.ts';

const MARKUP = `<img src=x onerror="document.title='run'"></a><script>document.title='run'</script> &amp; "'`;

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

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

  test('two taps do not take a correction back, and a later one does', async () => {
    const { box, spam } = await afterASweep();
    const { page, rowOf } = await open(box, PHONE);
    const posts = [];
    page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
    const button = rowOf(spam).getByRole('button');
    // In the page, so that a busy machine cannot stretch the gap: once at once, and once 450 ms after the answer.
    await rowOf(spam).evaluate((row) => {
      const tap = () => row.querySelector('button').click();
      row.addEventListener('submit', () => setTimeout(tap), { once: true });
      const observer = new MutationObserver(() => {
        observer.disconnect();
        setTimeout(tap, 450);
      });
      observer.observe(row.querySelector('.line'), { childList: true });
    });
    await button.tap();
    await page.getByText('Now in INBOX').waitFor();
    await button.tap({ trial: true });
    expect([posts.length, await box.owner.where(spam)]).toEqual([1, ['INBOX']]);
    await button.tap();
    await page.getByText(`Now in ${box.junk}`).waitFor();
    expect([await box.owner.where(spam), box.lessonOf(spam)]).toEqual([[box.junk], 'strong spam']);
  });

  test('a slow row says that it waits, and a key pressed meanwhile is not dropped', async () => {
    const { box, spam } = await afterASweep();
    const { page, rowOf } = await open(box);
    let release;
    box.proxy.before(/^(LOGIN|AUTHENTICATE)/, () => new Promise((resolve) => (release = resolve)));
    await rowOf(spam).getByRole('link').press('Enter');
    await page.keyboard.press('n');
    await page.getByText('Waiting for the mail server').waitFor();
    (await until(() => release))();
    await page.getByText('Now in INBOX').waitFor();
  });

  test('on a phone an opened row comes into view, Back restores the search, and all is made for fingers', async () => {
    const { box, spam } = await afterASweep();
    const { page, home } = await open(box, PHONE);
    const tooSmall = () =>
      page.$$eval('button, input, select, summary, nav a, .heading a, .facts a', (all) =>
        all.filter((it) => Math.min(it.offsetHeight, it.offsetWidth) < 44).map((it) => it.outerHTML),
      );
    await page.goto(`${home}history?q=example`);
    const row = page.locator('.row').nth(8);
    await row.evaluate((it) => it.scrollIntoView({ block: 'end' }));
    await row.getByRole('link').press('Enter');
    expect((await row.locator('.why').boundingBox()).y).toBeLessThan(PHONE.viewport.height / 2);
    expect(await tooSmall()).toEqual([]);

    await page.getByRole('searchbox').fill(spam.from);
    await Promise.all([page.waitForURL(/q=offers/), page.keyboard.press('Enter')]);
    await page.goBack();
    expect(await page.getByRole('searchbox').inputValue()).toBe('example');

    await page.goto(`${home}accounts`);
    expect(await tooSmall()).toEqual([]);
    await page.locator('.days svg').nth(1).locator('g').last().tap();
    expect(await page.locator('.days output').textContent()).toMatch(/: 2 moved$/);
    await page.getByText("Each day's counts").tap();
    expect(await page.locator('.days td').allInnerTexts()).toEqual(['1', '2', '0', '0']);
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
    expect(await page.locator('.letter').textContent()).toContain('<h1>big</h1> wide');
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
