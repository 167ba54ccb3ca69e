import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { expectIn, expectSettled, several, sweep, TRANSFER } from '../scenarios/steps.ts';
import { LOGIN, test } from '../service/stage.ts';
import { listen } from '../support/daemon.ts';
import { describeOnDovecot } from '../support/fixture.ts';
import { writeConfig } from '../support/mailbox.ts';

const BODIES = /^UID FETCH .*BODY/;
const EVERY_TIME = { times: Infinity };
const throttled = (milliseconds) => `BAD Request is throttled. Suggested Backoff Time: ${milliseconds} milliseconds`;

/** Answers a command with a stream of chatter that never ends. */
const chatter = (match) => (proxy) =>
  proxy.before(match, async (_, link) => {
    while (proxy.links.has(link)) await Promise.all([link.send('* OK Still working'), sleep(20)]);
  });

const hangAt = (proxy, ...messages) =>
  proxy.rewriteResponse(BODIES, (text, _, link) => {
    if (messages.some(({ from }) => text.includes(from))) link.silent = true;
  });

const TOO_SLOW = /did not answer in time.*"timeoutSeconds"/;
const FAULTS = [
  ['never greets', (proxy) => Object.assign(proxy, { outage: 'silent' }), TOO_SLOW],
  ...[LOGIN, /^LIST/, /^SELECT/, BODIES, /^UID STORE/, TRANSFER, /^UID SEARCH/].map((command) => [
    `stalls at ${command}`,
    (proxy) => proxy.stall(command, EVERY_TIME),
    TOO_SLOW,
  ]),
  ['drips its folders', (proxy) => proxy.drip(/^LIST/), TOO_SLOW],
  ['drips every message', (proxy) => proxy.drip(BODIES, EVERY_TIME), TOO_SLOW],
  ['chatters and never answers', chatter(/^SELECT/), TOO_SLOW],
  ['resets every connection', (proxy) => Object.assign(proxy, { outage: 'refusing' }), /was lost.*tries again/],
  ...[LOGIN, /^LIST/, TRANSFER].map((command) => [
    `says BYE at ${command}`,
    (proxy) => proxy.sayBye(command, 'Down for repairs'),
    /Down for repairs.*tries again/,
  ]),
  ...[LOGIN, /^LIST/, BODIES, TRANSFER].map((command) => [
    `throttles ${command} for five minutes`,
    (proxy) => proxy.refuse(command, throttled(300_000)),
    /is limiting this account.*tries again/,
  ]),
];

describeOnDovecot.concurrent('a bad network', () => {
  test.for(FAULTS)('a sweep of a server that %s ends, and the next finishes the job', async (row, { stage }) => {
    const [, inject, words] = row;
    const box = await stage.swept({ settings: { timeoutSeconds: words === TOO_SLOW ? 2 : 200 } });
    const spam = several(3, () => box.post.spam());
    await box.owner.deliver(spam);
    inject(box.proxy);
    expect(await box.sweep()).toMatchObject({ ok: false, failure: 'temporary', error: expect.stringMatching(words) });
    box.proxy.heal();
    box.settings.timeoutSeconds = 20;
    await sweep(box);
    await expectIn(box, box.junk, ...spam);
    await expectSettled(box);
  });

  test('a short throttle is waited out within the sweep', async ({ stage }) => {
    const box = await stage.swept();
    await box.owner.deliver(box.post.spam());
    box.proxy.refuse(BODIES, throttled(50), { times: 1 });
    expect(await sweep(box)).toMatchObject({ moved: 1 });
  });

  test('a message that makes the server hang is reported, and the mail around it is swept', async ({ stage }) => {
    const box = await stage.swept({ settings: { timeoutSeconds: 2 } });
    const [before, poison, after] = several(3, () => box.post.spam());
    await box.owner.deliver([before, poison, after]);
    hangAt(box.proxy, poison);
    expect(await box.sweep()).toMatchObject({ ok: false, moved: 2, error: expect.stringMatching(/could not deliver/) });
    await expectIn(box, 'INBOX', poison);
  });

  test('a row of messages that make the server hang does not stop the account for good', async ({ stage }) => {
    const box = await stage.swept({ settings: { timeoutSeconds: 2 } });
    const [spam, ...poison] = several(4, () => box.post.spam());
    await box.owner.deliver([...poison, spam]);
    hangAt(box.proxy, ...poison);
    for (let sweeps = 0; sweeps < 3 && (await box.sweep()).moved === 0; sweeps++);
    await expectIn(box, box.junk, spam);
  });

  test('the process of a one-shot sweep exits whatever each of its servers does', async ({ stage }) => {
    const faults = [
      (proxy) => Object.assign(proxy, { outage: 'silent' }),
      (proxy) => proxy.drip(LOGIN),
      (proxy) => proxy.refuse(/^LIST/, throttled(300_000)),
      chatter(/^LIST/),
      (proxy) => proxy.stall(/^LOGOUT/),
    ];
    const boxes = await Promise.all(
      faults.map((_, n) => stage.fresh({ past: false, settings: { name: `a${n}`, timeoutSeconds: 3 } })),
    );
    for (const [n, inject] of faults.entries()) inject(boxes[n].proxy);
    boxes.at(-1).settings.timeoutSeconds = 600;
    const { status, stdout } = await stage.start(writeConfig(...boxes), ['sweep', '--json']).ended;
    expect(status).toBe(1);
    expect(JSON.parse(stdout).accounts.map(({ ok }) => ok)).toEqual([false, false, false, false, true]);
  });
});

describeOnDovecot.concurrent('permanent and temporary errors are told apart', () => {
  test.for([
    ['NO [AUTHENTICATIONFAILED] Invalid credentials', 'login', /refused the password.*Check "user" and "password"/],
    ['NO LOGIN failed.', 'login', /refused the password/],
    ['NO Too many login failures', 'login', /refused the password/],
    ['BYE Too many authentication failures', 'login', /refused the password/],
    ['NO [PRIVACYREQUIRED] Use TLS', 'permanent', /Check "tls"/],
    ['NO [UNAVAILABLE] Temporary authentication failure', 'temporary', /cannot check logins just now/],
    ['NO [SERVERBUG] Internal error', 'temporary', /cannot check logins just now/],
    ['NO [ALERT] Too many simultaneous connections. (Failure)', 'temporary', /is limiting this account/],
  ])('a login answered with "%s" is a %s failure', async ([answer, failure, words], { stage }) => {
    const box = await stage.fresh({ past: false });
    if (answer.startsWith('BYE')) box.proxy.sayBye(LOGIN, answer.slice(4));
    else box.proxy.refuse(LOGIN, answer);
    expect(await box.sweep()).toMatchObject({ failure, error: expect.stringMatching(words) });
    expect(box.proxy.sent(LOGIN)).toHaveLength(1);
  });

  test('a closed port is named', async ({ stage }) => {
    const box = await stage.fresh({ past: false });
    const gone = createServer();
    box.settings.port = await listen(gone);
    gone.close();
    const error = expect.stringContaining(`cannot connect to 127.0.0.1:${box.settings.port}`);
    expect(await box.sweep()).toMatchObject({ failure: 'temporary', error });
  });
});
