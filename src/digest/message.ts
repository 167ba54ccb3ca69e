import { randomUUID } from 'node:crypto';
import { html } from 'hono/html';
import MailComposer from 'nodemailer/lib/mail-composer';
import {
  type Digest,
  footerOf,
  historyLink,
  plainTextOf,
  type Row,
  type Section,
  sectionsOf,
  subjectOf,
} from './text.ts';

type Markup = ReturnType<typeof html>;

/** No server will ever deliver mail from or to it (RFC 2606). */
const DOMAIN = 'mailsweep.invalid';

// Colours are left to the mail program, which may be dark.
function rowMarkup({ id, from, subject, note, link }: Row): Markup {
  return html`<p style="margin:0 0 10px"><bdi><b>${subject}</b></bdi><br>
<small><bdi>${from}</bdi>${note && ` · ${note}`} · ${id}${link && html` · <a href="${link}">Review</a>`}</small></p>
`;
}

function sectionMarkup({ title, advice, rows, more }: Section): Markup {
  return html`<h2 style="font-size:1.15em;margin:24px 0 2px">${title}</h2>
<p style="margin:0 0 14px">${advice}</p>
${rows.map(rowMarkup)}${more && html`<p>${more}</p>`}`;
}

function pageMarkup(digest: Digest): Markup {
  const link = historyLink(digest);
  // Phones make a link of a number unless they are told not to.
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="format-detection" content="telephone=no,date=no,address=no,email=no,url=no"></head>
<body style="font-family:system-ui,sans-serif;line-height:1.35;max-width:42em;overflow-wrap:anywhere">
${sectionsOf(digest).map(sectionMarkup)}<hr>
<p><small>${footerOf(digest)}${link && html` <a href="${link}">See all of it on the review page.</a>`}</small></p>
</body></html>`;
}

/** The digest as a message to `user`, with a plain and an HTML part. */
export async function messageOf(digest: Digest, user: string, now: number): Promise<Buffer> {
  return new MailComposer({
    from: { name: 'mailsweep', address: `digest@${DOMAIN}` },
    to: user.includes('@') ? { name: '', address: user } : 'undisclosed-recipients:;',
    subject: subjectOf(digest),
    date: new Date(now),
    messageId: `<${randomUUID()}@${DOMAIN}>`,
    headers: { 'Auto-Submitted': 'auto-generated' },
    text: `${plainTextOf(digest)}\n`,
    html: String(await pageMarkup(digest)),
    // IMAP takes no bare line feed.
    newline: 'windows',
  })
    .compile()
    .build();
}
