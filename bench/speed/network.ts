import { randomBytes } from 'node:crypto';
import { startProxy } from '../../test/support/proxy.ts';
import { redelivered, repeated } from './mail.ts';
import { deliver, type Stage } from './stage.ts';
import { type Row, secondsText, under } from './timing.ts';

const LATENCY_MS = 100;
const WITH_ATTACHMENTS = 20;

const WORDS = 'Here are the photos of the garden that you asked for. The roses came out better than I had hoped.';

function withAttachment(): { raw: Buffer } {
  const padding = randomBytes(3_750_000).toString('base64').replace(/.{76}/g, '$&\r\n');
  const words = `Content-Type: multipart/mixed; boundary=cut\r\n\r\n--cut\r\n\r\n${WORDS}\r\n--cut\r\n`;
  const attachment = `Content-Transfer-Encoding: base64\r\nContent-Type: application/zip\r\n\r\n${padding}\r\n--cut--\r\n`;
  return { raw: redelivered({ raw: Buffer.from(words + attachment) }) };
}

export async function network(stage: Stage): Promise<Row[]> {
  const user = await stage.withPast();
  const proxy = await startProxy(user);
  const { cli } = stage.install([{ ...user, port: proxy.port }]);
  await cli('sweep');

  async function observe() {
    proxy.clearRecord();
    const { seconds } = await cli('sweep');
    const commands = proxy.commands.map(({ text }) => text);
    const afterLogin = commands.slice(commands.findIndex((text) => /^(LOGIN|AUTHENTICATE)/.test(text)) + 1);
    // The answer to LOGOUT is not waited for.
    return {
      seconds,
      trips: afterLogin.filter((text) => text !== 'LOGOUT').length,
      bytes: proxy.traffic.bytesDown,
    };
  }

  proxy.latencyMs = LATENCY_MS;
  const idle = await observe();
  await deliver(user, repeated(stage.mail.future, 200));
  const busy = await observe();
  proxy.latencyMs = 0;
  await deliver(user, Array.from({ length: WITH_ATTACHMENTS }, withAttachment));
  const large = await observe();
  await proxy.stop();
  const took = ({ seconds }: typeof idle): string => `(${secondsText(seconds)} at ${LATENCY_MS} ms each)`;
  return [
    under('Round trips after login, idle', idle.trips, 3, took(idle)),
    under('Further round trips for 200 new messages', busy.trips - idle.trips, 10, took(busy)),
    under(
      'Fetched of each message with a 5 MB attachment',
      Math.round(large.bytes / WITH_ATTACHMENTS / 1e3),
      100,
      'kB',
    ),
  ];
}
