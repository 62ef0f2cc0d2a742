import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { temporaryFolder } from '../../support/temporary';

export const exporterImage = 'docker.io/opsynth/health-only-exporter:1';

export function loadImage(name: string, ...programs: string[]) {
  execFileSync(join(__dirname, '../local-cluster/cluster'), ['image', name, ...programs]);
}

/** The real operator under its real image name, and an exporter that only answers its probes. */
export function loadImages(operatorImage: string, operatorProgram: string) {
  const folder = temporaryFolder({
    exporter: '#!/bin/sh\ntrap exit TERM\nhttpd -f -p 9121 -h /usr/local/bin &\nwait\n',
    health: 'ok',
  });
  chmodSync(join(folder, 'exporter'), 0o755);
  symlinkSync(resolve(operatorProgram), join(folder, 'manager'));
  loadImage(operatorImage, join(folder, 'manager'));
  loadImage(exporterImage, join(folder, 'exporter'), join(folder, 'health'));
}

/** The data of a TLS Secret with a self-signed certificate for these names. */
export function selfSigned(...hosts: string[]) {
  const cwd = temporaryFolder();
  const names = `subjectAltName=${hosts.map((host) => `DNS:${host}`).join(',')}`;
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key -out crt';
  execFileSync('openssl', [...request.split(' '), '-addext', names], { cwd, stdio: 'pipe' });
  const read = (file: string) => readFileSync(join(cwd, file), 'utf8');
  return { 'ca.crt': read('crt'), 'tls.crt': read('crt'), 'tls.key': read('key') };
}
