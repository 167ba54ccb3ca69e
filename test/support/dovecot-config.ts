import { execFileSync } from 'node:child_process';
import { userInfo } from 'node:os';
import type { CertificateKind } from './certificates.ts';
import { isRoot, mailOwner } from './daemon.ts';
import { HOST, hiddenCapabilities, layoutOf, PASSWORD, type ServerOptions } from './server.ts';

export interface DovecotOptions extends ServerOptions {
  /** Offers STARTTLS on `port` and TLS on `tlsPort`, with a certificate of this kind. */
  certificate?: CertificateKind;
  /** Lets `setQuota` limit a user. */
  quota?: boolean;
  /** Every user's password. */
  password?: string;
  /** Added at the end of dovecot.conf. */
  config?: string;
}

const CAPABILITIES = `IMAP4rev1 SASL-IR ID ENABLE IDLE LITERAL+ UNSELECT CHILDREN NAMESPACE UIDPLUS LIST-EXTENDED
  CONDSTORE QRESYNC ESEARCH SEARCHRES WITHIN LIST-STATUS BINARY MOVE STATUS=SIZE SPECIAL-USE`.split(/\s+/);

function capabilities(options: DovecotOptions) {
  const hidden = hiddenCapabilities(options);
  if (hidden.length === 0) return '';
  return `imap_capability = ${CAPABILITIES.filter((name) => !hidden.includes(name)).join(' ')}`;
}

function namespace(options: DovecotOptions) {
  const { prefix, separator, existing } = layoutOf(options);
  const uses = existing.filter(({ use }) => use).map(({ name, use }) => `mailbox "${name}" {\nspecial_use = ${use}\n}`);
  return `namespace inbox {\ninbox = yes\nprefix = ${prefix}\nseparator = ${separator}\n${uses.join('\n')}\n}`;
}

function unprivileged() {
  const { username } = userInfo();
  return `default_internal_user = ${username}
default_login_user = ${username}
default_internal_group = ${execFileSync('id', ['-gn'], { encoding: 'utf8' })}`;
}

const QUOTA = `mail_plugins = quota
protocol imap {
  mail_plugins = quota imap_quota
}
plugin {
  quota = maildir:User quota
}`;

/** A whole dovecot.conf for Dovecot 2.3. Any user name is valid, so a new user costs only its folders. */
export function dovecotConfig({ folder, port, tlsPort, certificate }, options: DovecotOptions) {
  return `base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = ${HOST}
${certificate ? `ssl_cert = <${certificate.cert}\nssl_key = <${certificate.key}` : 'ssl = no'}
disable_plaintext_auth = no
auth_failure_delay = 0
first_valid_uid = 1
mail_location = maildir:~/Maildir:UTF-8
mail_fsync = never
mail_max_userip_connections = 1000
${isRoot ? '' : unprivileged()}
${capabilities(options)}
${options.quota ? QUOTA : ''}
${namespace(options)}
passdb {
  driver = static
  args = password=${options.password ?? PASSWORD}
}
userdb {
  driver = static
  args = uid=${mailOwner.uid} gid=${mailOwner.gid} home=${folder}/home/%u allow_all_users=yes
}
service imap-login {
  chroot =
  service_count = 0
  inet_listener imap {
    port = ${port}
  }
  inet_listener imaps {
    port = ${tlsPort}
  }
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
${options.config ?? ''}
`;
}
