import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { Resolver } from 'node:dns';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { LookupFunction } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { name, type RunningStore } from '../running-store';

/** With everything that a shell, valkey.conf or an ACL rule would trip over. */
export const awkwardPassword = () => `${randomBytes(12).toString('hex')} "'\\n$(id) #%s\nuser x on é`;

export function secret(secretName: string, stringData: Record<string, string>) {
  return { apiVersion: 'v1', kind: 'Secret', metadata: { name: secretName }, stringData };
}

/** Only the renewed certificate has it. */
export const renewedName = 'renewed.example.com';

export function certificatesFor(names: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'opsynth-'));
  const request = (subject: string, file: string, ...more: string[]) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${file}.key`];
    const args = ['req', '-x509', ...key, '-subj', `/CN=${subject}`, '-out', `${file}.crt`, ...more];
    execFileSync('openssl', args, { cwd: folder, stdio: 'pipe' });
  };
  try {
    request('test authority', 'ca');
    const read = (file: string) => readFileSync(join(folder, file), 'utf8');
    const issue = (hosts: string[]) => {
      const alternatives = `subjectAltName=${hosts.map((host) => `DNS:${host}`).join()}`;
      request('valkey', 'tls', '-CA', 'ca.crt', '-CAkey', 'ca.key', '-addext', alternatives);
      return { 'ca.crt': read('ca.crt'), 'tls.crt': read('tls.crt'), 'tls.key': read('tls.key') };
    };
    return { files: issue(names), renewed: issue([...names, renewedName]) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The local cluster's DNS server listens on its node. */
async function clusterLookup(cluster: RunningStore): Promise<LookupFunction> {
  const address = 'jsonpath={.status.addresses[?(@.type=="InternalIP")].address}';
  const resolver = new Resolver();
  resolver.setServers([await cluster.kubectl(['get', 'node', 'node1', '-o', address])]);
  return (host, options, done) =>
    resolver.resolve4(host, (error, [first = ''] = []) =>
      done(error, options.all ? [{ address: first, family: 4 }] : first, 4),
    );
}

/** Gives the cluster a password, a user `reader` and TLS. The client verifies every node by its host name. */
export async function secure(cluster: RunningStore & { props: object }) {
  const { namespace } = cluster;
  const { files, renewed } = certificatesFor([
    `${name}.${namespace}.svc`,
    `${name}.${namespace}.svc.cluster.local`,
    `*.${name}-headless.${namespace}.svc.cluster.local`,
  ]);
  const passwords = { password: awkwardPassword(), reader: awkwardPassword() };
  await cluster.applyObjects([secret('logins', passwords), secret('certificate', files)]);
  const tls = { ca: files['ca.crt'], lookup: await clusterLookup(cluster) };
  cluster.login = { password: passwords.password, tls };
  cluster.props = {
    ...cluster.props,
    auth: { secretName: 'logins' },
    tls: { secretName: 'certificate' },
    users: [
      {
        name: 'reader',
        passwordSecret: { name: 'logins' },
        keys: { readOnly: ['filled:*', `it's"\\*`] },
        commands: { allow: ['@read', '@connection', 'acl|whoami', 'info'] },
      },
    ],
  };
  return { passwords, renewed };
}
