import Client, { type RedisOptions } from 'iovalkey';
import { apply, get } from '../../support/kubectl';
import { secretsIn } from '../../support/objects';
import { testApp } from '../plan-support';

export const password = `it's a "secret" $HOME`;
export const auth = { secretName: 'password' };

const clients: Client[] = [];
afterEach(() => clients.splice(0).forEach((client) => client.disconnect()));

/** An app whose namespace has the Secret `password`, and these others. */
export function movingApp(title: string, otherSecrets: () => Record<string, object> = () => ({})) {
  const app = testApp(title);
  const { namespace } = app;

  beforeAll(() => {
    const secrets = secretsIn(namespace, { password: { password }, ...otherSecrets() });
    apply([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }, ...secrets]);
  });

  function connect(pod: string, options: RedisOptions = { password }) {
    const host = get('pod', pod, '-n', namespace).status.podIP;
    const client = new Client({ host, retryStrategy: null, disconnectTimeout: 0, ...options });
    clients.push(client);
    return client.on('error', () => undefined);
  }

  /** Cuts over as the manual says, prints for how long nobody could write, and gives what the writer was told. */
  async function cutOver(run: ReturnType<typeof app.start>, writer: { stop: () => Promise<string[]> }) {
    const approval = app.start(['approve', '--ask']);
    await approval.prints('which starts phase cut-over? [y/N]');
    const stoppedAt = Date.now();
    const acknowledged = await writer.stop();
    approval.type('y\n');
    await run.prints('cut-over/finish: complete');
    process.stderr.write(`${acknowledged.length} rounds of writes, and a pause of ${Date.now() - stoppedAt} ms\n`);
    expect(await approval.ended).toMatchObject({ code: 0 });
    expect(await run.ended).toMatchObject({ code: 0 });
    return acknowledged;
  }

  return { ...app, connect, cutOver };
}
