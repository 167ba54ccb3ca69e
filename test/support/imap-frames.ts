/**
 * Cuts one direction of an IMAP stream into frames: a line, with any literals inside it and without its last CRLF.
 * Text is one character a byte. `onLiteral` is called when the sender stops to wait for leave to send a literal.
 */
export function frameCutter(onLiteral = () => {}) {
  let frame = '';
  let line = '';
  let literalLeft = 0;

  return (chunk: Buffer) => {
    const frames: string[] = [];
    for (let at = 0; at < chunk.length; ) {
      if (literalLeft > 0) {
        const part = chunk.toString('latin1', at, at + literalLeft);
        frame += part;
        literalLeft -= part.length;
        at += part.length;
        continue;
      }
      const end = chunk.indexOf('\n', at) + 1 || chunk.length;
      line += chunk.toString('latin1', at, end);
      at = end;
      if (!line.endsWith('\n')) break;
      const literal = /\{(\d+)(\+?)\}\r\n$/.exec(line);
      if (literal) {
        frame += line;
        literalLeft = Number(literal[1]);
        if (!literal[2]) onLiteral();
      } else {
        frames.push(frame + line.replace(/\r?\n$/, ''));
        frame = '';
      }
      line = '';
    }
    return frames;
  };
}
