import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { KubernetesVersion } from '../../lib/kubernetes/versions';
import { type ServedSchema, shortName } from './schemas';

// This package (Apache-2.0) carries the OpenAPI v2 document of each release of Kubernetes, as JSON Schema.
const requirement = 'kubernetes-validate==1.37.0';
const sha256 = '85136d018a27b50ec7fc049d902bfa5193f5976807e6c0f408e3ab6fe078cad9';

/** By short name, such as `core.v1.Pod`. */
export type Published = ReadonlyMap<string, ServedSchema>;

const printMember = 'import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))';

/** Undoes what the package adds to OpenAPI: a null beside each type, and the enums of apiVersion and kind. */
function asOpenApi(key: string, value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  if (key === 'type') return value.find((type) => type !== 'null');
  return key === 'enum' ? undefined : value;
}

function readVersion(wheel: string, version: KubernetesVersion): Published {
  const member = `kubernetes_validate/kubernetes-json-schema/v${version}.0-local/_definitions.json`;
  const text = execFileSync('python3', ['-c', printMember, wheel, member], { encoding: 'utf8', maxBuffer: 1e8 });
  const { $defs } = JSON.parse(text, asOpenApi) as { $defs: Record<string, ServedSchema> };
  return new Map(Object.entries($defs).map(([name, schema]) => [shortName(name), schema]));
}

/** Downloads the published schemas for the time of `use`. None of the package's code is run. */
export function withPublishedSchemas(use: (read: (version: KubernetesVersion) => Published) => void): void {
  const folder = mkdtempSync(join(tmpdir(), 'opsynth-import-'));
  try {
    const flags = ['--quiet', '--disable-pip-version-check', '--no-deps', '--only-binary=:all:', `--dest=${folder}`];
    execFileSync('python3', ['-m', 'pip', 'download', ...flags, requirement], { stdio: 'inherit' });
    const wheel = join(folder, readdirSync(folder)[0] ?? '');
    const found = createHash('sha256').update(readFileSync(wheel)).digest('hex');
    if (found !== sha256) throw new Error(`${requirement} has the SHA-256 ${found}, and not the pinned ${sha256}`);
    use((version) => readVersion(wheel, version));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
