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
const EXCUSED = [1, 0.7, 0.3, 0];
/** What a rescue adds to the cut of its near-copies. */
const RESCUE_SHIFT = 2;
/** The least that the words of a dragged message's near-copy count. */
const DRAGGED_TEXT = 0.1;
const BLATANT = { points: 3, halvedAfter: 1.5 };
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
  /** Set when who sent it decided. */
  rule?: 'impersonation' | 'junked-newsletter' | 'established';
}

type SenderRule = { name: NonNullable<Verdict['rule']>; sentence: string };

/** What the lessons say of a message. */
export interface Assessment {
  text: number;
  /** The cut for a stranger, and what the account's caution adds to any cut. */
  cut: number;
  caution: number;
  /** Their weights are in points. */
  signals: Reason[];
  /** The owner's last word on a message that said nearly the same. */
  copyOf: { label: Label; sameSender: boolean } | undefined;
  /** No good mail from its author has been learnt. */
  stranger: boolean;
  /** A classifier from the papers has a verdict of its own, which only the sender overrules. */
  own: ClassifierVerdict | undefined;
}

export const sumOf = (reasons: Reason[]): number => reasons.reduce((sum, { weight }) => sum + weight, 0);

function historyOf({ domain, established, kept, known, junked, namesake }: Standing): Reason[] {
  const messages = (count: number): string =>
    `${count < MAX_KEPT_COUNT ? '' : 'at least '}${counted(count, 'message')}`;
  const keptName = known ? 'known' : 'kept';
  const sentences: Partial<Record<keyof typeof SENDER, string | false | undefined>> = {
    established: established && `It is verified to come from ${domain}, an established domain`,
    [keptName]: kept > junked && `You have kept ${messages(kept)} from this verified sender`,
    junked: junked > kept + 1 && `You have junked ${messages(junked)} from this verified sender`,
    namesake: namesake && `It has the name of your correspondent ${namesake}, but another address`,
  };
  return Object.entries(SENDER).flatMap(([name, weight]) => {
    const sentence = sentences[name as keyof typeof SENDER];
    return sentence ? { name, sentence, weight } : [];
  });
}

/** The rule that moves a message for its sender alone. */
function ruleOf({ impersonation, junkedNewsletter, domain }: Standing): SenderRule | undefined {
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

function wordsReason(weight: number): Reason {
  const like = `${Math.abs(weight) < 0.5 ? 'somewhat ' : ''}like ${weight > 0 ? 'the spam' : 'the good mail'}`;
  return { name: 'text', sentence: `Its words and header are ${like} that was learnt`, weight };
}

/** What the owner's last word on a near-copy takes from the cut. */
function nearCopyReason({ text, cut, copyOf }: Assessment, standing?: Standing): Reason | undefined {
  const name = 'near-copy';
  const sentence = 'It says nearly the same as a message that you';
  if (copyOf?.label === 'ham') return { name, sentence: `${sentence} rescued`, weight: -RESCUE_SHIFT };
  // Two short messages under one long footer are near-copies too, but then the text says nothing.
  const isDragged = copyOf?.label === 'spam' && (text > 0 || copyOf.sameSender) && !(standing && hasStanding(standing));
  return isDragged ? { name, sentence: `${sentence} moved to Junk`, weight: cut } : undefined;
}

/** Anybody can copy good words, so the more a stranger's signals accuse them, the less their words excuse them. */
function believed({ text, stranger }: Assessment, points: number): number {
  return stranger && text < 0 ? text / (1 + Math.max(0, points - BLATANT.points) / BLATANT.halvedAfter) : text;
}

const times = (factor: number, reason: Reason): Reason => ({ ...reason, weight: factor * reason.weight });

/** The reasons are in no order, and leave out what weighed nothing. */
export function decide(assessment: Assessment, standing?: Standing): { verdict: Verdict; reasons: Reason[] } {
  const { text, own } = assessment;
  const moved = standing && ruleOf(standing);
  const nearCopy = nearCopyReason(assessment, standing);
  const disliked = standing ? Math.max(0, standing.junked - standing.kept) : 0;
  const dragged = (nearCopy?.weight ?? 0) > 0;
  const excused = moved || dragged ? 0 : (EXCUSED[disliked] ?? 0);
  const points = assessment.signals
    .concat(standing ? historyOf(standing) : [])
    .map((reason) => (reason.weight < 0 ? times(excused, reason) : reason));

  const words = own?.score ?? (dragged ? Math.max(text, DRAGGED_TEXT) : believed(assessment, sumOf(points)));
  const parts = [wordsReason(words), ...(own ? [] : points.map((reason) => times(SIGNAL_WEIGHT, reason)))];
  const cut = own?.cut ?? Math.max(0, assessment.cut - (nearCopy?.weight ?? 0) + assessment.caution);
  const unruled = sumOf(parts);
  if (moved) parts.push({ ...moved, weight: RULE_MARGIN + Math.max(0, cut - unruled) });
  else if (standing?.established) {
    const sentence = 'Mail from an established sender is not moved for its words';
    parts.push({ name: 'not-on-words', sentence, weight: Math.min(0, Math.min(0, cut) - words) });
  }
  const score = sumOf(parts);
  const rule = moved?.name ?? (unruled > cut && score <= cut ? 'established' : undefined);
  return {
    verdict: { score, cut, spam: score > cut, text, signals: sumOf(points), ...(rule && { rule }) },
    reasons: parts.concat(nearCopy ?? []).filter(({ weight }) => weight !== 0),
  };
}
