const list = (domains: string): string[] => domains.trim().split(/\s+/);

/** Free mail hosts and access providers that data/free-mail.json lacks, and services that hide or forward an address. */
export const MORE_FREE_MAIL = list(`
  139.com 189.cn 21cn.net 33mail.com a1.net addy.io alice.it aliceadsl.fr anonaddy.com anonaddy.me aol.de aol.fr
  aon.at asahi-net.or.jp au.com bbox.fr bell.net biglobe.ne.jp bigmir.net bluewin.ch centurylink.net chello.at
  china.com cock.li cox.com dion.ne.jp disroot.org dti.ne.jp duck.com eircom.net ezweb.ne.jp fastmail.com fastmail.fm
  firemail.cc foxmail.com gmx.ch gmx.de gmx.fr goo.ne.jp hanmail.net hetnet.nl hi-ho.ne.jp hinet.net home.ne.jp
  infoseek.co.jp kakao.com km.ru kpnmail.nl laposte.net lavabit.com legalmail.it livedoor.com mail.de mailfence.com
  mailo.com movistar.es mozmail.com mynet.com nate.com nifty.com ocn.ne.jp odn.ne.jp online.no optimum.net
  optusnet.com.au pandora.be passinbox.com passmail.net pec.it plala.or.jp plus.com posteo.de posteo.net proton.me
  protonmail.ch proximus.be rediff.com rediffmail.com riseup.net roadrunner.com simplelogin.co simplelogin.com
  slmail.me so-net.ne.jp softbank.ne.jp sohu.com spectrum.net startmail.com suddenlink.net sunrise.ch telefonica.net
  telia.com telus.net tin.it toya.net.pl tut.by tuta.com tuta.io tutamail.com tutanota.com tutanota.de ukr.net
  videotron.ca vodafone.nl vodafonemail.de windstream.net xmail.net xs4all.nl xtra.co.nz yandex.by yandex.kz
  ymail.ne.jp ziggo.nl zohomail.com zohomail.eu zohomail.in
`);

/** Domains under which anybody who signs up can send mail in their own words, or publish a page. */
export const PLATFORMS = [
  // Mail sent for customers.
  `acemsrvc.com activehosted.com acumbamail.com amazonses.com aweber.com beehiiv.com benchmarkemail.com bmetrack.com
  brevo.com brevosend.com buttondown.email campaign-archive.com campaignmonitor.com ccsend.com ck.page cleverreach.com
  cmail19.com cmail20.com constantcontact.com constantcontactpages.com convertkit-mail.com convertkit-mail2.com
  createsend.com createsend1.com e2ma.net easysendy.com elasticemail.com emailoctopus.com exacttarget.com exct.net
  flodesk.com getresponse.com ghost.io gr8.com hs-sites.com hsforms.com hubspotemail.net hubspotlinks.com icontact.com
  kit.com klaviyomail.com list-manage.com mailchi.mp mailchimpapp.com mailchimpapp.net mailchimpsites.com
  mailerlite.com mailerlite.io mailersend.net mailgun.net mailgun.org mailjet.com mailrelay.com mandrillapp.com
  mcdlv.net mcsv.net mjt.lu mktomail.com mlsend.com moosend.com mtasv.net omnisend.com pardot.com postmarkapp.com
  rapidmail.de resend.dev rs6.net rsgsv.net salesforce.com sendcloud.net sender.net sendgrid.info sendgrid.net
  sendibm1.com sendinblue.com sendloop.com sendpulse.com sibforms.com smtp.com smtp2go.com smtpcorp.com
  sparkpostmail.com sparkpostmail1.com substack.com tinyletter.com zcsend.net zohocampaigns.com`,
  // Tenants of office suites, help desks and shops.
  `appsheet.com atlassian.net bigcartel.com coupahost.com custhelp.com force.com freshdesk.com freshservice.com
  gappssmtp.com gorgias.com gumroad.com helpscoutapp.com intercom-mail.com kajabimail.net kayako.com msgsndr.com
  mykajabi.com myshopify.com odoo.com onmicrosoft.com podia.com salesforce-sites.com sendowl.com service-now.com
  sharepoint.com shopifyemail.com statuspage.io systeme.io tawk.email teachable.com thinkific.com zendesk.com
  zohodesk.com`,
  // Groups and relays.
  `craigslist.org discoursemail.com emwd.com freelists.org gaggle.email googlegroups.com groups.io mailmanlists.org
  simplelists.com sourceforge.net topica.com topicbox.com yahoogroups.com`,
  // Forms, invitations, shared files and documents to sign.
  `123formbuilder.com adobesign.com adobesign.us alchemer.com assuresign.com authentisign.com boldsign.com calendly.com
  cognitoforms.com docsend.com docusign.net echosign.com emailmeform.com eventbrite.com eversign.com evite.com
  formsite.com formspree.io formstack.com foxitsign.com hellosign.com hightail.com jotform.com lu.ma pandadoc.net
  paperlesspost.com punchbowl.com qemailserver.com qualtrics.com secureemailportal.com sendsafely.com sendspace.com
  signnow.com smartsheet.com smartsurvey.co.uk surveygizmo.com surveymonkey.com surveymonkeyuser.com tally.so
  typeform.com wetransfer.com wufoo.com xodosign.com yousendit.com`,
  // Sites, storage and names for anybody. Those on the public suffix list, such as github.io, need no entry.
  `000webhost.com 000webhostapp.com amazonaws.com ameblo.jp backblazeb2.com blogger.com blogspot.com boardhost.com
  bravehost.com bravenet.com bravesites.com canva.site cdn-website.com cloudflare-ipfs.com cloudns.net
  digitaloceanspaces.com dropboxusercontent.com dweb.link dyndns.org e-monsite.com educatorpages.com eu.org fc2.com
  flywheelsites.com forms.gle freehostia.com godaddysites.com googleapis.com googleusercontent.com hatena.ne.jp
  hatenablog.com hpage.com hubpages.com ipfs.io jimdo.com jimdofree.com jimdosite.com linktr.ee livejournal.com
  medium.com multiscreensite.com mybluehost.me mysite.com mystrikingly.com narod.ru neocities.org netsolhost.com
  over-blog.com page.link page.tl pastebin.com rf.gd sakura.ne.jp secureserver.net sg-host.com site123.me square.site
  squarespace.com squarespace.info telegra.ph tistory.com tripod.com tumblr.com typepad.com ucoz.com ucoz.ru
  webnode.com webs.com webselfsite.net website.com weebly.com windows.net wix.com wixemails.com wixsite.com
  wordpress.com wpengine.com yolasite.com`,
  // Short links.
  `0rz.tw adf.ly bit.do bit.ly bitly.com buff.ly clck.ru cutt.ly goo.gl is.gd lnkd.in ow.ly qrco.de rb.gy rebrand.ly s.id
  shorturl.at t.co t.ly t.me tiny.cc tinyurl.com v.gd wa.me`,
].flatMap(list);
