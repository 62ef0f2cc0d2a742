import Client, { type RedisOptions } from 'iovalkey';
import { apply, get } from '../../support/kubectl';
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
    const secrets = Object.entries({ password: { password }, ...otherSecrets() });
    apply([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
      ...secrets.map(([name, stringData]) => ({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name, namespace },
        stringData,
      })),
    ]);
  });

  function connect(pod: string, options: RedisOptions = { password }) {
    const host = get('pod', pod, '-n', namespace).status.podIP;
    const client = new Client({ host, retryStrategy: null, disconnectTimeout: 0, ...options });
    clients.push(client);
    return client.on('error', () => undefined);
  }

  /** Stops the writer, approves, and gives what the writer was told and for how long nobody could write. */
  async function cutOver(run: ReturnType<typeof app.start>, writer: { stop: () => Promise<string[]> }) {
    const acknowledged = await writer.stop();
    const stoppedAt = Date.now();
    await app.plan(['approve']);
    const approvedAt = Date.now();
    await run.prints('cut-over/finish: complete');
    const [pause, approving] = [Date.now() - stoppedAt, approvedAt - stoppedAt].map((ms) => (ms / 1000).toFixed(1));
    process.stderr.write(
      `${acknowledged.length} rounds of writes; the pause was ${pause} s, with ${approving} s for plan approve\n`,
    );
    expect(await run.ended).toMatchObject({ code: 0 });
    return acknowledged;
  }

  return { ...app, connect, cutOver };
}
