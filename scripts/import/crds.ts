import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { CustomResourceDefinition } from '../../lib/kubernetes/crd';
import { formatYamlDocuments } from '../../lib/yaml/write';

/** Runs `cdk8s import` on our own CRDs, which writes `<group>.ts` for each API group. It needs no network. */
export function importCrds(crds: readonly CustomResourceDefinition[], outputFolder: string): void {
  // In an empty folder the program finds no cdk8s.yaml to read or change.
  const cwd = mkdtempSync(join(tmpdir(), 'opsynth-import-'));
  try {
    writeFileSync(join(cwd, 'crds.yaml'), formatYamlDocuments(crds));
    const flags = ['--language=typescript', `--output=${resolve(outputFolder)}`, '--no-save', '--no-check-upgrade'];
    const program = join(__dirname, '../../node_modules/cdk8s-cli/bin/cdk8s');
    execFileSync(process.execPath, [program, 'import', 'crds.yaml', ...flags], { cwd, stdio: 'pipe' });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
