// Headers as the big providers lay them out, written for these tests after public samples.

const outside = (by) => `Received: from out.sender.test (out.sender.test [192.0.2.7]) by ${by} with ESMTPS id 1`;
const results = (text) => `Authentication-Results: ${text}`;

/** Each gives the fields that a provider puts on top, for a domain and one result of all three checks. */
export const PROVIDERS = {
  Gmail: (domain, result) => [
    'Received: by 2002:a05:7000:1f2e:b0:5a1:77c:9d10 with SMTP id k3',
    outside('mx.google.com'),
    results(`mx.google.com;\r\n dkim=${result} header.i=@${domain} header.s=s1 header.b="aB/c+D=e";`),
    ` spf=${result} (google.com: domain of b@${domain} designates 192.0.2.7) smtp.mailfrom="b+x=y@${domain}";`,
    ` dmarc=${result} (p=NONE sp=NONE dis=NONE) header.from=${domain}`,
  ],
  Microsoft: (domain, result, hops = 3) => [
    ...Array.from({ length: hops }, (_, n) => `Received: from A${n}.prod.outlook.com by B${n}.prod.outlook.com`),
    results(`spf=${result} (sender IP is 192.0.2.7)\r\n smtp.mailfrom=${domain}; example.org; dkim=${result}`),
    ` header.d=${domain};dmarc=${result} action=none header.from=${domain};compauth=${result} reason=100`,
    outside('C.mail.protection.outlook.com'),
  ],
  Yahoo: (domain, result) => [
    `Received: from 10.0.0.1 by atlas${domain.length}.free.mail.bf1.yahoo.com with HTTPS`,
    results(`atlas${domain.length}.free.mail.bf1.yahoo.com;\r\n dkim=${result} header.i=@${domain} header.s=s1;`),
    ` spf=${result} smtp.mailfrom=${domain};\r\n dmarc=${result}(p=REJECT) header.from=${domain};`,
    outside('10.0.0.1'),
  ],
  iCloud: (domain, result) => [
    'Received: from p00-icloudmta-smtpin-1 by p12-mailgateway-smtp-2 (mailgateway) with SMTP id 2',
    outside('p00-icloudmta-smtpin-1'),
    results('bimi.icloud.com; bimi=skipped reason="insufficient dmarc"'),
    results('arc.icloud.com; arc=none'),
    results(`dmarc.icloud.com; dmarc=${result} header.from=${domain}`),
    results(`dkim-verifier.icloud.com; dkim=${result} (2048-bit key) header.d=${domain}`),
    results(`spf.icloud.com; spf=${result} (spf.icloud.com: domain of b@${domain}) smtp.mailfrom=b@${domain}`),
  ],
  Fastmail: (domain, result) => [
    'Received: from phl-compute-01.internal by slotpi07n12 (Cyrus) with LMTPA',
    'Received: from phl-mx-02 ([10.0.0.2]) by phl-compute-01.internal (LMTPProxy)',
    results('phl-mx-02.messagingengine.com; x-csa=none; x-ptr=pass smtp.helo=out.sender.test'),
    results('phl-mx-02.messagingengine.com; bimi=none (No BIMI records found)'),
    results('phl-mx-02.messagingengine.com; arc=none (no signatures found)'),
    results(`phl-mx-02.messagingengine.com; dkim=${result} (rsa key) header.d=${domain};`),
    ` dmarc=${result} policy.published-domain-policy=none (p=none,d=none) header.from=${domain};`,
    ` spf=${result} smtp.mailfrom=b@${domain} smtp.helo=out.sender.test`,
    outside('phl-mx-02.messagingengine.com'),
  ],
};

/** A server of the owner's that says `text` in one field. */
export const saying = (text) => [results(`mx.example.org; ${text}`), outside('mx.example.org')];
export const ownServer = (domain, result) =>
  saying(
    `dkim=${result} header.d=${domain}; spf=${result} smtp.mailfrom=${domain}; dmarc=${result} header.from=${domain}`,
  );
export const silentServer = () => [outside('mx.example.org')];

export const domainIn = (from) => /@([^>]*)>?$/.exec(from)[1];
