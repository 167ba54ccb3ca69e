import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

const NAME_AT = 12;
const [MX, SRV] = [15, 33];

const encoded = (name: string) =>
  Buffer.from(`${name.replace(/\.?([^.]+)/g, (_, label) => String.fromCharCode(label.length) + label)}\0`);

function record(type: number, data: number[]) {
  return Buffer.from([0xc0, NAME_AT, 0, type, 0, 1, 0, 0, 0, 0, 0, data.length, ...data]);
}

/** An MX record for a host name, and an SRV record for `host:port`. An empty host says "no such service". */
function recordOf(target: string, priority: number) {
  const [host, port] = target.split(':');
  if (port === undefined) return record(MX, [0, priority, ...encoded(host)]);
  return record(SRV, [0, priority, 0, 0, Number(port) >> 8, Number(port) & 255, ...encoded(host)]);
}

/** A name server on loopback that knows only these records, the preferred one first. With `null` it fails. */
export async function startDns(known: Record<string, string[] | null> = {}) {
  const socket = createSocket('udp4').on('message', (query, { port, address }) => {
    const end = query.indexOf(0, NAME_AT);
    const labels = [];
    for (let at = NAME_AT; at < end; at += query[at] + 1)
      labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
    const targets = known[labels.join('.').toLowerCase()];
    const records = (targets ?? []).map(recordOf).reverse();
    const status = targets === null ? 0x82 : targets ? 0x80 : 0x83;
    const header = [query[0], query[1], 0x81, status, 0, 1, 0, records.length, 0, 0, 0, 0];
    socket.send(Buffer.concat([Buffer.from(header), query.subarray(NAME_AT, end + 5), ...records]), port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  return `127.0.0.1:${socket.address().port}`;
}
