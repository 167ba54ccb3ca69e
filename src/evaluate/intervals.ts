/** A fraction from 0 to 1, with the ends of its 95% confidence interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** The normal quantile for 95% confidence. */
const Z = 1.959964;

export function logit(fraction: number): number {
  return Math.log(fraction / (1 - fraction));
}

function aroundLogit(centre: number, variance: number): Estimate {
  const at = (errors: number) => 1 / (1 + Math.exp(-centre - errors * Math.sqrt(variance)));
  return { value: at(0), low: at(-Z), high: at(Z) };
}

/** `count` of `total`, with Wilson's interval, which stays sound at a count of zero. */
export function proportion(count: number, total: number): Estimate {
  const centre = count + Z ** 2 / 2;
  const reach = Z * Math.sqrt((count * (total - count)) / total + Z ** 2 / 4);
  return {
    value: count / total,
    low: count === 0 ? 0 : (centre - reach) / (total + Z ** 2),
    high: count === total ? 1 : (centre + reach) / (total + Z ** 2),
  };
}

/** The mean of proportions on the logit scale. None or all has no logit, so it is taken as half a message short. */
export function logisticMean(parts: { count: number; total: number }[]): Estimate {
  let sum = 0;
  let variance = 0;
  for (const { count, total } of parts) {
    const inside = Math.min(Math.max(count, 0.5), total - 0.5);
    sum += logit(inside / total);
    variance += 1 / inside + 1 / (total - inside);
  }
  return aroundLogit(sum / parts.length, variance / parts.length ** 2);
}

/** A fraction of known variance. The logit scale keeps the interval of a tiny fraction above zero. */
export function withVariance(value: number, variance: number): Estimate {
  return { ...aroundLogit(logit(value), variance / (value * (1 - value)) ** 2), value };
}
