import { html, raw } from 'hono/html';
import { printable } from '../../base/printable.ts';
import type { ClassifierRun, Evaluation } from '../evaluation.ts';
import { describeEvaluation, figuresOf, footnotesOf, HEADINGS } from '../summary.ts';
import type { Markup } from './chart.ts';
import { learningCurves, rocCurves, scoreDistribution } from './curves.ts';
import { STYLE } from './style.ts';

/** A row of the table is also the key to the curves, and its box hides them. */
function row({ classifier, measures }: ClassifierRun): Markup {
  const cells = figuresOf(measures).map(
    ({ value, interval }) => html`<td>${value}</td><td class="interval">${interval}</td>`,
  );
  return html`<tr class="${classifier}">
<th scope="row"><label><input type="checkbox" checked><span class="key">${classifier}</span></label></th>${cells}</tr>`;
}

/** One page that needs no other file and runs no script. It holds no mail. */
export async function reportPage(evaluation: Evaluation): Promise<string> {
  const { runs } = evaluation;
  const title = `Accuracy on ${printable(evaluation.corpus)}`;
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title} - mailsweep</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<h1>${title}</h1>
<p>${printable(describeEvaluation(evaluation))}.</p>
<div class="wide"><table>
<thead><tr><th scope="col">Classifier</th>${HEADINGS.map((text) => html`<th scope="col" colspan="2">${text}</th>`)}</tr></thead>
<tbody>${runs.map(row)}</tbody>
</table></div>
<p>${footnotesOf(evaluation).map((note) => html`${note}<br>`)}1-ROCA is the chance that a ham scores above a spam, whatever the cut. LAM is the
logistic average of ham lost and spam missed.<br>Clear a box to hide that classifier's curves.</p>
<h2>ROC and learning curves</h2>
<p>Percentages are on logit axes, with 0 and 100 set apart at the ends. A ROC curve shows what each possible cut would have done,
and is better up and to the left; its dot is what the classifier's own cut did. A learning curve is better lower.</p>
<div class="charts curves">${runs[0]?.measures.oneMinusRoca && rocCurves(runs)}${learningCurves(runs, evaluation.paths.length)}</div>
<h2>Score distributions</h2>
<p>The scores of <span class="key ham">ham</span> and <span class="key spam">spam</span> when they were judged, and
<span class="key cut">the last cut</span>. Counts are on a logarithmic axis, so that single mistakes show.</p>
<div class="charts">${runs.map(scoreDistribution)}</div>
</body>
</html>
`;
  return page.toString();
}
