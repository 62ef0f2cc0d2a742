import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Fetches a path of an API server and parses the reply. */
export type Get = <T>(path: string) => T;

const localCluster = join(__dirname, '../../test/cluster/local-cluster/cluster');

function getThrough(program: string, args: readonly string[], env: NodeJS.ProcessEnv): Get {
  return <T>(path: string) =>
    JSON.parse(execFileSync(program, [...args, 'get', '--raw', path], { env, encoding: 'utf8', maxBuffer: 1e8 })) as T;
}

/** Reads from the server of a kubeconfig. */
export function serverOf(kubeconfig: string): Get {
  return getThrough('kubectl', ['--kubeconfig', kubeconfig], process.env);
}

/** Starts a throwaway API server of one version for the time of `use`. */
export function withThrowawayServer(version: string, use: (get: Get) => void): void {
  const env = { ...process.env, CLUSTER_KUBERNETES: version, CLUSTER_DIR: join(tmpdir(), `import-${process.pid}`) };
  try {
    execFileSync(localCluster, ['up', '--api-only'], { env, stdio: 'inherit' });
    use(getThrough(localCluster, ['run', 'kubectl'], env));
  } finally {
    execFileSync(localCluster, ['down'], { env, stdio: 'inherit' });
  }
}
