// Made-up mail of today, in the forms that filters get wrong. All names and domains but a few big ones are invented.
import { parseMessage } from '../../src/mail/parse.ts';

let serial = 0;
const encoded = (text) => `=?utf-8?B?${Buffer.from(text).toString('base64')}?=`;
export const link = (url, text = 'Open') => `<a href="${url}">${text}</a>`;

/** A message as the owner's server delivers it. Unless `dmarc` says otherwise, it is verified. */
export function rawOf({ name = '', from, subject, body, dmarc = 'pass', fields = [], file = '' }) {
  const domain = from.split('@')[1];
  const signed = dmarc === 'pass';
  const type = `Content-Type: text/${body.includes('<') ? 'html' : 'plain'}; charset=utf-8`;
  const attached = `Content-Type: application/octet-stream\nContent-Disposition: attachment; filename="${file}"\n\nAAAA`;
  const lines = [
    `Return-Path: <${from}>`,
    `Authentication-Results: mx.example.org; dkim=${signed ? `pass header.d=${domain}` : 'none'}; dmarc=${dmarc} header.from=${domain}`,
    `Received: from out.${domain} by mx.example.org with ESMTPS id ${++serial}; Mon, 4 Jan 2027 09:30:00 +0100`,
    ...(signed ? [`DKIM-Signature: v=1; d=${domain}; b=AAAA`] : []),
    `Message-ID: <${serial}@${domain}>`,
    'Date: Mon, 4 Jan 2027 09:30:00 +0100',
    `From: ${name && encoded(name)} <${from}>`,
    'To: ann@example.org',
    `Subject: ${encoded(subject)}`,
    ...fields,
    'MIME-Version: 1.0',
    file
      ? `Content-Type: multipart/mixed; boundary=b\n\n--b\n${type}\n\n${body}\n--b\n${attached}\n--b--`
      : `${type}\n\n${body}`,
  ];
  return Buffer.from(`${lines.join('\n')}\n`.replaceAll('\n', '\r\n'));
}

export const excerptOf = (draft) => parseMessage(rawOf(draft));
export const UNSUBSCRIBE = ['List-Unsubscribe: <https://lists.example/leave>'];

const drafts = (rows) => rows.map(([name, from, subject, body, rest]) => ({ name, from, subject, body, ...rest }));

/** Good mail from senders that the owner has never heard from. */
export const FIRST_CONTACTS = drafts([
  [
    'Plotwise',
    'login@plotwise.app',
    '482913 is your sign-in code',
    `<p>Your code is <b>482913</b>. It expires in 10 minutes.</p><img src="https://plotwise.app/logo.png">${link('https://plotwise.app/help', 'Help')}`,
  ],
  [
    '',
    'no-reply@auth.tinkerbench.dev',
    'Confirm your email address',
    `<p>Click to confirm your account and finish signing up. If it was not you, ignore this message.</p>${link('https://tinkerbench.dev/confirm?t=1', 'Confirm')}`,
  ],
  [
    'GitHub',
    'noreply@github.com',
    'Please verify your device',
    'A sign in attempt requires further verification. Verification code: 220871\nhttps://github.com/settings/security',
  ],
  [
    'Harlow Dental',
    'reminders@bookclinic.io',
    'Your appointment on Tuesday',
    `<p>Dear Ann, this is a reminder of your check-up at Harlow Dental on Tuesday at 10:15. Please call us if you cannot come.</p>${link('https://bookclinic.io/a/77', 'Confirm')}`,
    { fields: ['Reply-To: harlowdental@gmail.com'] },
  ],
  [
    'Pete Okafor',
    'pete@okaforplumbing.co.uk',
    'Invoice 2291',
    'Hi Ann, invoice attached. Thanks, Pete',
    { file: 'invoice-2291.pdf', dmarc: 'none' },
  ],
  [
    'Maria Lindqvist',
    'maria.lindqvist@northgatelaw.com',
    'Documents for the sale',
    `<p>Dear Ann,</p><p>I act for the buyers. Could you send me the signed forms by Friday?</p><p>Kind regards,<br>Maria Lindqvist</p>${link('http://www.northgatelaw.com', 'Our site')}`,
  ],
  [
    'Tom',
    'tomkeane1987@gmail.com',
    'Your bike',
    'Hello, is the bike still for sale? I could pay cash and collect it on Saturday. Tom',
  ],
  [
    'Joan Petty',
    'jpetty52@yahoo.com',
    'PHOTOS FROM THE REUNION!!',
    'Here they are at last. Love, Joan',
    { file: 'reunion.jpg' },
  ],
  [
    'Sam Rivera',
    'sam.rivera@outlook.com',
    'Trip plan',
    `<div>Hi Ann, we met at the climbing wall. Here is the plan for the trip that I told you about, have a look and tell me what you think.</div>${link('https://docs.google.com/document/d/1', 'Plan')}`,
  ],
  [
    'Fern & Flint',
    'orders@fernandflint.shop',
    'Order #1042 confirmed',
    `<p>Thank you for your purchase from Fern & Flint! 1 x Stoneware mug, $24.00. Total $29.50, paid by card.</p>${link('https://fernandflint.shop/orders/1042', 'View your order')}`,
  ],
  [
    'Corner Bakehouse',
    'store+5512039@t.shopifyemail.com',
    'Your order is ready',
    `<p>Your order #88 is ready for pickup at Corner Bakehouse, 4 Mill Lane. Bring this message with you. We are open until six.</p>${link('https://cornerbakehouse.com/orders/88', 'View order')}`,
    { fields: ['Reply-To: hello@cornerbakehouse.com'] },
  ],
  [
    'Stadtwerke Lindau',
    'rechnung@sw-lindau.de',
    'Ihre Rechnung für Dezember',
    `<p>Sehr geehrte Frau Lee, Ihre Rechnung über 84,20 EUR steht im Kundenportal bereit. Der Betrag wird am 15. abgebucht.</p>${link('https://portal.sw-lindau.de', 'Zum Portal')}`,
  ],
  [
    '山田旅館',
    'yoyaku@yamada-ryokan.jp',
    '【山田旅館】ご予約の確認',
    'この度はご予約いただき誠にありがとうございます。ご宿泊日は3月4日、2名様です。\nhttps://yamada-ryokan.jp/access',
  ],
  ['王丽', '84920113@qq.com', '下周的会议', '你好，下周三的会议改到下午两点，请确认是否方便。谢谢！'],
  [
    'Ольга Смирнова',
    'o.smirnova@yandex.ru',
    'Занятия по четвергам',
    'Здравствуйте, Анна! Занятия начинаются в четверг в семь вечера. Возьмите с собой тетрадь.',
  ],
  [
    'Colegio San Mateo',
    'secretaria@csmateo.edu.es',
    'Reunión de padres',
    `<p>Estimadas familias: la reunión del segundo trimestre será el jueves a las 17:00 en el salón de actos.</p>${link('https://csmateo.edu.es/agenda', 'Agenda')}`,
  ],
  [
    'Recruiting',
    'no-reply@hire.talentloop.co',
    'Thanks for applying to Brightside',
    `<p>Hi Ann, we have received your application for the post of analyst, and will be in touch within two weeks.</p>${link('https://jobs.talentloop.co/brightside', 'Your application')}`,
  ],
  [
    'Allotment Society',
    'news@westfieldplots.org',
    'Seed order closes on Sunday',
    `<p>Dear members, the seed order closes on Sunday, and the water goes back on in March. Rents are due now.</p>${link('https://westfieldplots.us4.list-manage.com/track', 'Order form')}${link('https://westfieldplots.us4.list-manage.com/unsubscribe', 'Unsubscribe')}`,
    { fields: UNSUBSCRIBE },
  ],
]);

const SALAD = 'orchard window gravel autumn lantern meadow copper violin harbour pencil '.repeat(20);

/** Spam that a person would know at a glance. */
export const BLATANT = drafts([
  [
    'PayPal Security',
    'alert@mx4.qzrtkvb.top',
    'Your account is limited',
    `<p>We noticed unusual activity. Confirm your details within 24 hours, or your account will be closed for good.</p>${link('https://verify-now.pages.dev/p', 'Confirm')}`,
  ],
  [
    '𝗖𝗹𝗼𝘂𝗱 𝗦𝘁𝗼𝗿𝗮𝗴𝗲',
    'notice@plumbingtips.com',
    'Your photos will be deleted',
    `${link('http://fastlanding.net/x', '<img src="http://fastlanding.net/a.png">')}`,
  ],
  [
    'Netfl\u0456x',
    'billing@streamhelpdesk.click',
    'Paym\u0435nt declined',
    `<p>We could not take your payment. Update your card today to keep watching your favourite shows and films.</p>${link('http://streamhelpdesk.click/u', 'Update')}`,
  ],
  [
    'DHL Express',
    'parcel@shipnotice.cc',
    'Parcel on hold',
    `<p>Your parcel is held at customs. Pay the fee of 1.99 to release it, or it will be returned to the sender.</p>${link('http://203.0.113.9/pay', 'Pay')}`,
    { dmarc: 'none' },
  ],
  [
    'Reward Department',
    'win@gardenhosepros.com',
    'A gift is waiting',
    `<p>You have been chosen for a free cooler. Answer three questions and claim it before midnight tonight.</p>${link('http://prizepath.xyz/go', 'Claim')}<div style="display:none">${SALAD}</div>`,
  ],
  [
    'example.org IT Desk',
    'admin@bakerysupplies.net',
    'Password for ann@example.org expires today',
    `<p>Your mailbox password expires today. Keep your present password by signing in below, or lose your mail.</p>${link('https://mail-keep.web.app/s', 'https://webmail.example.org')}`,
    { dmarc: 'none' },
  ],
  [
    'Mrs Grace Adams',
    'office@ferreteria-luna.com',
    'RE: YOUR INHERITANCE FUND',
    'I write about the sum of $8,500,000 left by my late client. Reply with your full name and bank.',
    { dmarc: 'none', fields: ['Reply-To: g.adams8812@gmail.com'] },
  ],
]);
