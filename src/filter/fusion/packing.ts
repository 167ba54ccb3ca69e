const bytesOf = (array: ArrayBufferView): Buffer => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

export function pack(array: ArrayBufferView): string {
  return bytesOf(array).toString('base64');
}

export function unpack(text: string, into: ArrayBufferView): void {
  if (bytesOf(into).write(text, 'base64') !== into.byteLength) throw new Error('The saved model is cut short');
}
