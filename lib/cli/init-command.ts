import type { Command } from 'commander';
import { startProject } from './starter/start-project';

const nextSteps = {
  cdk8s: [
    'npm run synth                    # writes dist/',
    'kubectl create namespace shop',
    'kubectl -n shop create secret generic cache-password --from-literal=password="$(openssl rand -hex 16)"',
    'npx opsynth plan run deploy',
  ],
  pulumi: ['pulumi stack init dev', 'pulumi config set --secret password', 'pulumi up'],
};

export function configure(command: Command): void {
  command
    .argument('[directory]', 'where to start it', '.')
    .option('--pulumi', 'for Pulumi instead of cdk8s')
    .action((directory: string, { pulumi }: { pulumi?: boolean }) => {
      const flavour = pulumi ? 'pulumi' : 'cdk8s';
      const written = startProject(directory, flavour);
      const steps = [
        'npm install',
        'npm test                         # writes the first snapshot',
        ...nextSteps[flavour],
      ];
      console.log(`Wrote ${written.join(', ')}. Your constructs are in chart.ts.`);
      console.log(`Next${directory === '.' ? '' : `, in ${directory}`}:\n  ${steps.join('\n  ')}`);
    });
}
