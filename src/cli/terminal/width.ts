import measure from 'fast-string-truncated-width';

/** Cuts text to `most` terminal columns, and says how many it then takes. */
export function fit(text: string, most = Number.POSITIVE_INFINITY): { text: string; width: number } {
  const { index, ellipsed } = measure(text, { limit: most, ellipsis: '…' });
  const fitted = ellipsed ? `${text.slice(0, index)}…` : text;
  return { text: fitted, width: measure(fitted).width };
}
