import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export type CertificateKind = 'good' | 'wrong-name' | 'expired' | 'unknown-ca' | 'self-signed';

const NEW_KEY = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';

/** Makes a certificate for loopback with the given flaw. `ca` is the file that a client is told to trust. */
export function makeCertificate(folder: string, kind: CertificateKind) {
  const openssl = (args: string) => execFileSync('openssl', args.split(' '), { cwd: folder, stdio: 'pipe' });
  const makeAuthority = (name: string) =>
    openssl(`req -x509 ${NEW_KEY} -keyout ${name}.key -out ${name}.pem -days 2 -subj /CN=${name}`);
  const names = `subjectAltName=${kind === 'wrong-name' ? 'DNS:mail.example.net' : 'IP:127.0.0.1,DNS:localhost'}`;
  const request = `${NEW_KEY} -keyout server.key -subj /CN=server`;
  const files = { cert: join(folder, 'server.pem'), key: join(folder, 'server.key') };

  if (kind === 'self-signed') {
    openssl(`req -x509 ${request} -out server.pem -days 2 -addext ${names}`);
    return { ...files, ca: files.cert };
  }
  const signer = kind === 'unknown-ca' ? 'stranger' : 'authority';
  for (const name of new Set(['authority', signer])) makeAuthority(name);
  writeFileSync(join(folder, 'server.ext'), names);
  openssl(`req ${request} -out server.csr`);
  const signing = `-CA ${signer}.pem -CAkey ${signer}.key -set_serial 1 -days ${kind === 'expired' ? 0 : 2}`;
  openssl(`x509 -req -in server.csr -extfile server.ext ${signing} -out server.pem`);
  return { ...files, ca: join(folder, 'authority.pem') };
}
