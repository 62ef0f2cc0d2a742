import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isRecord } from '../../kubernetes/json';
import type { ClusterEntry, ExecEntry } from './model';

/** The `status` of an ExecCredential. */
export interface PluginCredential {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
  readonly expirationTimestamp?: string;
}

function clusterInfo(cluster: ClusterEntry): object {
  const file = cluster['certificate-authority'];
  return {
    server: cluster.server,
    'tls-server-name': cluster['tls-server-name'],
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'] || undefined,
    'certificate-authority-data': cluster['certificate-authority-data'] ?? (file && readFileSync(file, 'base64')),
    'proxy-url': cluster['proxy-url'],
    config: cluster.extensions?.find((each) => each?.name === 'client.authentication.k8s.io/exec')?.extension ?? null,
  };
}

/** No error quotes the output, which may hold a token. */
function parseCredential(output: string, { command }: ExecEntry): PluginCredential {
  let status: PluginCredential | undefined;
  try {
    ({ status } = JSON.parse(output) as { status?: PluginCredential });
  } catch {
    // Reported below.
  }
  if (isRecord(status) && (status.token || (status.clientCertificateData && status.clientKeyData))) return status;
  throw new Error(`${command} has printed no ExecCredential with a token or a certificate and key`);
}

/** Runs a credential plugin. It shares our stderr, and on a terminal our input, so that it can ask the user to log in. */
function runPlugin(exec: ExecEntry, cluster: ClusterEntry): Promise<PluginCredential> {
  const { apiVersion, command = '', args, env, installHint, provideClusterInfo, interactiveMode } = exec;
  const interactive = interactiveMode !== 'Never' && process.stdin.isTTY === true;
  if (!command) throw new Error("the user's exec has no command");
  if (env?.some((each) => !each?.name)) throw new Error("each item in the env of the user's exec needs a name");
  if (interactiveMode === 'Always' && !interactive)
    throw new Error(`${command} needs a terminal, since its interactiveMode is Always`);
  const spec = { cluster: provideClusterInfo ? clusterInfo(cluster) : undefined, interactive };
  const child = spawn(command, args ?? [], {
    env: {
      ...process.env,
      ...Object.fromEntries((env ?? []).map(({ name, value }) => [name, value ?? ''])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec }),
    },
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
  });
  return new Promise<string>((resolve, reject) => {
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.on('error', ({ code, message }: NodeJS.ErrnoException) =>
      reject(
        new Error(code === 'ENOENT' ? `${command} was not found${installHint ? `\n${installHint}` : ''}` : message),
      ),
    );
    child.on('close', (code, signal) =>
      code === 0
        ? resolve(Buffer.concat(chunks).toString())
        : reject(new Error(`${command} has failed with ${signal ?? `exit code ${code}`}`)),
    );
  }).then((output) => parseCredential(output, exec));
}

/** Keeps a plugin's answer until it expires or is refused, since each run may open a browser. */
export class ExecPlugin {
  #answer?: Promise<PluginCredential>;

  constructor(
    private readonly exec: ExecEntry,
    private readonly cluster: ClusterEntry,
  ) {}

  async credential(): Promise<PluginCredential> {
    const kept = this.#answer;
    const earlier = await kept?.catch(() => undefined);
    if (earlier && !(Date.parse(earlier.expirationTimestamp ?? '') <= Date.now())) return earlier;
    // Another caller may have started it meanwhile.
    if (!this.#answer || this.#answer === kept) this.#answer = runPlugin(this.exec, this.cluster);
    return this.#answer;
  }

  forget(): void {
    this.#answer = undefined;
  }
}
