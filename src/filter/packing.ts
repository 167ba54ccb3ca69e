import { crc32 } from 'node:zlib';

const bytesOf = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

export function pack(array: ArrayBufferView): string {
  return bytesOf(array).toString('base64');
}

export function unpack(text: string, into: ArrayBufferView): void {
  if (bytesOf(into).write(text, 'base64') !== into.byteLength) throw new Error('The saved model is cut short');
}

/** Covers every value in plain JSON, at a fraction of the cost of writing it out. */
export function checksumOf(json: unknown, sum = 0): number {
  if (typeof json !== 'object' || json === null) return crc32(String(json), sum);
  return Object.values(json).reduce((soFar: number, value) => checksumOf(value, soFar), sum);
}
