const list = (domains: string): string[] => domains.trim().split(/\s+/);

/** Free mail hosts and access providers that data/free-mail.json lacks, and services that hide or forward an address. */
export const MORE_FREE_MAIL = list(`
  139.com 189.cn 33mail.com addy.io aliceadsl.fr anonaddy.com anonaddy.me aol.de aol.fr asahi-net.or.jp au.com bbox.fr
  bell.net biglobe.ne.jp bigmir.net bluewin.ch china.com cock.li cox.com dion.ne.jp disroot.org dti.ne.jp duck.com
  ezweb.ne.jp fastmail.com fastmail.fm firemail.cc foxmail.com gmx.ch gmx.de gmx.fr hanmail.net hetnet.nl hi-ho.ne.jp
  hinet.net infoseek.co.jp kakao.com km.ru kpnmail.nl laposte.net livedoor.com mail.de mailfence.com mailo.com
  mozmail.com mynet.com nate.com nifty.com ocn.ne.jp odn.ne.jp online.no optusnet.com.au pandora.be passinbox.com
  passmail.net plala.or.jp plus.com posteo.de posteo.net proton.me protonmail.ch rediff.com rediffmail.com riseup.net
  simplelogin.co simplelogin.com slmail.me so-net.ne.jp softbank.ne.jp sohu.com startmail.com telia.com telus.net
  tut.by tuta.com tuta.io tutamail.com tutanota.com tutanota.de ukr.net videotron.ca vodafone.nl vodafonemail.de
  xs4all.nl xtra.co.nz yandex.by yandex.kz ymail.ne.jp ziggo.nl zohomail.com zohomail.eu zohomail.in
`);

/** Domains under which anybody who signs up can send mail in their own words, or publish a page. */
export const PLATFORMS = [
  // Mail sent for customers.
  `acemsrvc.com activehosted.com amazonses.com aweber.com beehiiv.com benchmarkemail.com bmetrack.com brevo.com
  brevosend.com buttondown.email campaign-archive.com campaignmonitor.com ccsend.com ck.page cmail19.com cmail20.com
  constantcontact.com convertkit-mail.com convertkit-mail2.com createsend.com elasticemail.com emailoctopus.com
  exacttarget.com exct.net flodesk.com getresponse.com ghost.io gr8.com hs-sites.com hubspotemail.net hubspotlinks.com
  icontact.com kit.com klaviyomail.com list-manage.com mailchi.mp mailchimpapp.com mailchimpapp.net mailchimpsites.com
  mailerlite.com mailersend.net mailgun.net mailgun.org mailjet.com mandrillapp.com mcdlv.net mcsv.net mjt.lu
  mktomail.com mlsend.com mtasv.net omnisend.com pardot.com postmarkapp.com resend.dev rs6.net rsgsv.net salesforce.com
  sendgrid.info sendgrid.net sendibm1.com sendinblue.com sendpulse.com smtp.com smtp2go.com smtpcorp.com
  sparkpostmail.com sparkpostmail1.com substack.com tinyletter.com zcsend.net zohocampaigns.com`,
  // Tenants of office suites, help desks and shops.
  `atlassian.net bigcartel.com custhelp.com force.com freshdesk.com freshservice.com gappssmtp.com gorgias.com
  helpscoutapp.com intercom-mail.com kayako.com myshopify.com odoo.com onmicrosoft.com service-now.com sharepoint.com
  shopifyemail.com tawk.email teachable.com thinkific.com zendesk.com zohodesk.com`,
  // Groups and relays.
  `craigslist.org discoursemail.com emwd.com freelists.org gaggle.email googlegroups.com groups.io mailmanlists.org
  simplelists.com sourceforge.net topica.com topicbox.com yahoogroups.com`,
  // Forms, invitations, shared files and documents to sign.
  `123formbuilder.com calendly.com cognitoforms.com docsend.com docusign.net echosign.com eventbrite.com evite.com
  formspree.io formstack.com hellosign.com jotform.com pandadoc.net paperlesspost.com qemailserver.com qualtrics.com
  signnow.com smartsheet.com surveymonkey.com surveymonkeyuser.com tally.so typeform.com wetransfer.com wufoo.com`,
  // Sites, storage and names for anybody. Those on the public suffix list, such as github.io, need no entry.
  `000webhost.com 000webhostapp.com ameblo.jp amazonaws.com backblazeb2.com blogger.com bravenet.com canva.site
  cloudflare-ipfs.com digitaloceanspaces.com dropboxusercontent.com dweb.link dyndns.org eu.org fc2.com forms.gle
  godaddysites.com googleapis.com googleusercontent.com hatenablog.com ipfs.io jimdo.com jimdofree.com jimdosite.com
  linktr.ee livejournal.com medium.com mystrikingly.com narod.ru neocities.org over-blog.com pastebin.com rf.gd
  sakura.ne.jp secureserver.net site123.me square.site squarespace.com squarespace.info telegra.ph tistory.com
  tripod.com tumblr.com typepad.com ucoz.com ucoz.ru webnode.com webs.com weebly.com windows.net wix.com wixemails.com
  wixsite.com wordpress.com wpengine.com yolasite.com`,
  // Short links.
  `0rz.tw adf.ly bit.do bit.ly bitly.com buff.ly clck.ru cutt.ly goo.gl is.gd lnkd.in ow.ly qrco.de rb.gy rebrand.ly s.id
  shorturl.at t.co t.ly t.me tiny.cc tinyurl.com v.gd wa.me`,
].flatMap(list);
