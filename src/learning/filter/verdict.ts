// How the text, the signals and the sender's history add up to a verdict. See docs/classifier.md.
import { counted } from '../../base/counted.ts';
import type { Verdict as ClassifierVerdict, Label } from '../../filter/classifier.ts';
import { isEstablished } from '../../senders/domains.ts';
import { MAX_KEPT_COUNT } from '../../senders/history.ts';
import type { Standing } from '../../senders/senders.ts';

/** What one point of the signals adds to the score. */
export const SIGNAL_WEIGHT = 0.3;
/** In points of the signals. */
const SENDER = { established: -3, kept: -1.5, known: -4, junked: 1.5, namesake: 2 };
/** What the signals that speak for a message still count, by how many more of its sender's were junked than kept. */
const EXCUSED = [1, 0.5, 0];
/** The cut of a near-copy of a message that was dragged to Junk, and what a rescue adds to the cut of its near-copies. */
const NEAR_COPY = { dragged: 0, rescued: 2 };
/** How far above the cut a sender rule puts a score. */
const RULE_MARGIN = 1;

export interface Reason {
  name: string;
  /** It may quote the message. */
  sentence: string;
  /** What it adds to the score: above 0 for spam. */
  weight: number;
}

export interface Verdict extends ClassifierVerdict {
  /** The classifier's score for the words and the header: 0 if they say nothing, and about ±1 if they are clear. */
  text: number;
  /** The sum of the signals and of the sender's history, in points. */
  signals: number;
  /** Set when who sent it decided, against what it would have scored. */
  rule?: 'impersonation' | 'junked-newsletter' | 'established';
}

/** What the lessons say of a message. */
export interface Findings {
  text: number;
  /** The cut for a stranger, and what the account's caution adds to any cut. */
  cut: number;
  caution: number;
  /** Their weights are in points. */
  signals: Reason[];
  /** The owner's last word on a message that said nearly the same. */
  copyOf?: Label | undefined;
  /** A classifier from the papers has a verdict of its own, which only the sender overrules. */
  own?: ClassifierVerdict | undefined;
}

export const sumOf = (reasons: Reason[]): number => reasons.reduce((sum, { weight }) => sum + weight, 0);

function historyOf({ domain, established, kept, known, junked, namesake }: Standing): Reason[] {
  const messages = (count: number): string =>
    `${count < MAX_KEPT_COUNT ? '' : 'at least '}${counted(count, 'message')}`;
  const keptName = known ? 'known' : 'kept';
  const sentences: Partial<Record<keyof typeof SENDER, string | false | undefined>> = {
    established: established && `It is verified to come from ${domain}, an established domain`,
    [keptName]: kept > junked && `You have kept ${messages(kept)} from this verified sender`,
    junked: junked > kept && `You have junked ${messages(junked)} from this verified sender`,
    namesake: namesake && `It has the name of your correspondent ${namesake}, but another address`,
  };
  return Object.entries(SENDER).flatMap(([name, weight]) => {
    const sentence = sentences[name as keyof typeof SENDER];
    return sentence ? { name, sentence, weight } : [];
  });
}

/** The rule that moves a message for its sender alone. */
function ruleOf({
  impersonation,
  junkedNewsletter,
  domain,
}: Standing): { name: Verdict['rule'] & string; sentence: string } | undefined {
  if (impersonation) {
    const sentence =
      impersonation.kind === 'forged'
        ? `It claims to be from ${impersonation.domain}, whose mail you keep, but failed that domain's check (DMARC)`
        : `It was sent from ${domain}, which imitates ${impersonation.domain}, whose mail you keep`;
    return { name: 'impersonation', sentence };
  }
  return junkedNewsletter
    ? { name: 'junked-newsletter', sentence: 'You moved an issue of this newsletter to Junk' }
    : undefined;
}

/** Real mail from a big sender has one form, so a scam that was sent through it is a near-copy of its receipts. */
function hasStanding({ kept, verified, domain }: Standing): boolean {
  return kept > 0 || (verified && isEstablished(domain));
}

function textReason(text: number): Reason {
  const like = text > 0 ? 'spam' : 'good mail';
  return {
    name: 'text',
    sentence: `Its words and header are ${Math.abs(text) < 0.5 ? 'somewhat ' : ''}like the ${like} that was learnt`,
    weight: text,
  };
}

/** The reasons are in no order, and leave out what weighed nothing. */
export function weigh(findings: Findings, standing?: Standing): { verdict: Verdict; reasons: Reason[] } {
  const { text, copyOf, own } = findings;
  const dragged = copyOf === 'spam' && !(standing && hasStanding(standing));
  const disliked = standing ? Math.max(0, standing.junked - standing.kept) : 0;
  const moved = standing && ruleOf(standing);
  const excused = dragged || moved ? 0 : (EXCUSED[disliked] ?? 0);
  const points = [...findings.signals, ...(standing ? historyOf(standing) : [])].map((reason) =>
    reason.weight < 0 ? { ...reason, weight: reason.weight * excused } : reason,
  );
  const signals = sumOf(points);
  const reasons = own ? [] : points.map((reason) => ({ ...reason, weight: SIGNAL_WEIGHT * reason.weight }));

  const usual = dragged ? NEAR_COPY.dragged : findings.cut + (copyOf === 'ham' ? NEAR_COPY.rescued : 0);
  const cut = own?.cut ?? Math.max(0, usual + findings.caution);
  if (!own && (dragged || copyOf === 'ham')) {
    const sentence = `It says nearly the same as a message that you ${dragged ? 'moved to Junk' : 'rescued'}`;
    reasons.push({ name: 'near-copy', sentence, weight: findings.cut - usual });
  }
  const words = own?.score ?? text;
  let score = words + (own ? 0 : SIGNAL_WEIGHT * signals);
  reasons.push(textReason(words));

  let rule: Verdict['rule'];
  if (moved) {
    reasons.push({ ...moved, weight: Math.max(RULE_MARGIN, cut + RULE_MARGIN - score) });
    score += Math.max(RULE_MARGIN, cut + RULE_MARGIN - score);
    rule = moved.name;
  } else if (standing?.established && words > 0) {
    reasons.push({
      name: 'not-on-words',
      sentence: 'Mail from an established sender is not moved for its words',
      weight: -words,
    });
    if (score > cut && score - words <= cut) rule = 'established';
    score -= words;
  }
  const verdict = {
    score,
    cut,
    spam: own && !moved ? own.spam && score > cut : score > cut,
    text,
    signals,
    ...(rule && { rule }),
  };
  return { verdict, reasons: reasons.filter(({ weight }) => weight !== 0) };
}
