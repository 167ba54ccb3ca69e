import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

const NAME_AT = 12;

function mxRecord(exchanger: string, preference: number) {
  const name = Buffer.from(
    `${exchanger.replace(/\.?([^.]+)/g, (_, label) => String.fromCharCode(label.length) + label)}\0`,
  );
  return Buffer.from([0xc0, NAME_AT, 0, 15, 0, 1, 0, 0, 0, 0, 0, name.length + 2, 0, preference, ...name]);
}

/** A name server on loopback that knows only these mail exchangers, the preferred one first. */
export async function startDns(exchangers: Record<string, string[]> = {}) {
  const socket = createSocket('udp4').on('message', (query, { port, address }) => {
    const end = query.indexOf(0, NAME_AT);
    const domain = query
      .toString('latin1', NAME_AT + 1, end)
      .replace(/[^\w-]/g, '.')
      .toLowerCase();
    const records = (exchangers[domain] ?? []).map(mxRecord).reverse();
    const header = [query[0], query[1], 0x81, records.length > 0 ? 0x80 : 0x83, 0, 1, 0, records.length, 0, 0, 0, 0];
    socket.send(Buffer.concat([Buffer.from(header), query.subarray(NAME_AT, end + 5), ...records]), port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void socket.close());
  return `127.0.0.1:${socket.address().port}`;
}
