import { expect, test } from 'vitest';
import { describeOnDovecot, freshMailbox } from '../support/fixture.ts';
import { daysAgo } from '../support/mailbox.ts';
import { several, sweep } from './steps.ts';

/** The traffic of a first sweep, one with new mail and an idle one, with `size` old messages in the inbox. */
async function trafficWith(size) {
  const box = await freshMailbox({ past: { ham: 0, spam: 40 } });
  const old = { flags: ['\\Seen'], date: daysAgo(90) };
  const letters = several(60, () => box.post.ham(old));
  box.user.fill(
    'INBOX',
    several(size, (n) => letters[n % letters.length]),
  );
  const traffic = [];
  for (const arrivals of [0, 1, 0]) {
    box.user.fill(
      'INBOX',
      several(arrivals, () => box.post.spam()),
    );
    box.proxy.clearRecord();
    expect(await sweep(box)).toMatchObject({ moved: arrivals });
    traffic.push(box.proxy.traffic);
  }
  return traffic;
}

describeOnDovecot('a folder of 100,000 messages', () => {
  // The smaller folder is larger than all that a first sweep reads.
  test('costs no more commands or bytes than one of 6,000', { timeout: 180_000 }, async () => {
    const [small, large] = [await trafficWith(6000), await trafficWith(100_000)];
    for (const [n, { roundTrips, bytesDown }] of large.entries()) {
      expect(roundTrips).toBeLessThanOrEqual(small[n].roundTrips);
      expect(bytesDown).toBeLessThan(1.1 * small[n].bytesDown);
    }
  });
});
