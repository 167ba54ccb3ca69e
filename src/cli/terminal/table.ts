import { printable } from '../../base/printable.ts';
import { paint, print } from './output.ts';
import { fit } from './width.ts';

export interface Cell {
  text: string;
  style?: Parameters<typeof paint>[0];
  right?: boolean;
  /** Longer text is cut to this many columns. */
  most?: number;
}

/** Prints rows in aligned columns. Cells may hold hostile text. */
export function printTable(rows: (string | Cell)[][], indent = ''): void {
  const widths: number[] = [];
  const measured = rows.map((row) =>
    row.map((given, column) => {
      const cell: Cell = typeof given === 'string' ? { text: given } : given;
      const { text, width } = fit(printable(cell.text), cell.most);
      widths[column] = Math.max(widths[column] ?? 0, width);
      return { ...cell, text, width };
    }),
  );
  const lines = measured.map((row) => {
    const cells = row.map(({ text, width, style, right }, column) => {
      const padding = ' '.repeat((widths[column] ?? 0) - width);
      const shown = style ? paint(style, text) : text;
      return right ? padding + shown : shown + padding;
    });
    return (indent + cells.join('  ')).trimEnd();
  });
  if (lines.length > 0) print(lines.join('\n'));
}
