// Ten times the input may take at most twelve times the time and the memory. Each measurement has its own process.
import { execFileSync } from 'node:child_process';
import { type ManifestSet, addManifests } from '../lib/yaml/manifest-files';
import { formatYamlDocuments } from '../lib/yaml/write';
import { validateFiles } from '../lib/validate/files';
import { validate } from '../lib/validate/validate';
import { applications, crds } from './applications';

const maxRatio = 12;

function checkText(text: string): () => number {
  return () => {
    const set: ManifestSet = { manifests: [], problems: [], skipped: [] };
    addManifests(set, text, 'input.yaml');
    return validateFiles(set, { crds }).length;
  };
}

/** Each makes its input, and returns the work to measure, which returns the number of findings. */
const workloads: Readonly<Record<string, (size: number) => () => number>> = {
  'objects in memory': (size) => {
    const objects = applications(size);
    return () => validate(objects, { crds }).length;
  },
  'a YAML file': (size) => checkText(formatYamlDocuments(applications(size))),
  'one List with mistakes': (size) =>
    checkText(formatYamlDocuments([{ apiVersion: 'v1', kind: 'List', items: applications(size, 'http') }])),
};

interface Measurement {
  readonly milliseconds: number;
  readonly megabytes: number;
  readonly findings: number;
}

/** CPU time of the work after a small run that loads the libraries, and the peak memory of the whole process. */
function measureHere(name: string, size: number): Measurement {
  const prepare = workloads[name] as (size: number) => () => number;
  prepare(10)();
  const work = prepare(size);
  const start = process.cpuUsage();
  const findings = work();
  const { user, system } = process.cpuUsage(start);
  return { milliseconds: (user + system) / 1000, megabytes: process.resourceUsage().maxRSS / 1024, findings };
}

function measure(name: string, size: number): Measurement {
  const args = ['--require', 'tsx/cjs', __filename, name, String(size)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Measurement;
}

function compare(name: string): void {
  const [small, large] = [measure(name, 700), measure(name, 7000)];
  const [time, memory] = [large.milliseconds / small.milliseconds, large.megabytes / small.megabytes];
  console.log(
    `${name}: 7,000 objects, ${large.findings} findings, ${large.milliseconds.toFixed(0)} ms of CPU, ` +
      `${large.megabytes.toFixed(0)} MB; against 700 objects ${time.toFixed(1)}x the time, ${memory.toFixed(1)}x the memory`,
  );
  if (Math.max(time, memory) > maxRatio) process.exitCode = 1;
}

const [workload, size] = process.argv.slice(2);
if (workload === undefined) Object.keys(workloads).forEach(compare);
else console.log(JSON.stringify(measureHere(workload, Number(size))));
