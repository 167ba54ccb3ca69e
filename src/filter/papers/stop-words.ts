/** English function words. Those under three letters are dropped by length, so they are not listed. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `about above after again against all and any are because been before being below between both but can could did does
  doing down during each few for from further had has have having her here hers herself him himself his how into its
  itself more most myself nor not off once only other ought our ours ourselves out over own same she should some such
  than that the their theirs them themselves then there these they this those through too under until very was were
  what when where which while who whom why will with would you your yours yourself yourselves`.split(/\s+/),
);
