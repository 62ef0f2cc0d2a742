import { connect } from 'node:net';
import { describeOnCluster, get } from '../../support/kubectl';
import {
  addressOf,
  expectRunning,
  loadImage,
  removeNamespace,
  setUpNamespace,
  start,
  startDebug,
  startPod,
} from './support';

describeOnCluster('opsynth debug by port', () => {
  const namespace = `debug-port-${process.pid}`;
  let user: string;

  beforeAll(() => {
    user = setUpNamespace(namespace, {}, 'restricted');
    const script = `let count = 0; setInterval(() => { const greeting = 'hello from the pod'; debugger; console.log(++count); }, 100)`;
    const image = loadImage('localhost/debug-node:1', process.execPath);
    startPod(namespace, 'counter', { image, command: ['node', '--inspect=127.0.0.1:9229', '-e', script] });
  });
  afterAll(() => removeNamespace(namespace));

  test("reaches Node's inspector under the restricted level, and adds no container", async () => {
    const session = startDebug(user, 'counter', '-p', 'node');
    const client = start(process.execPath, ['inspect', await addressOf(session)]);
    await client.prints(/break in[^]*debug> |debug> [^]*break in/);
    client.type('exec greeting.toUpperCase()');
    await client.prints(/HELLO FROM THE POD/);
    session.child.kill('SIGINT');
    expect(await session.exited).toBe(0);
    await expectRunning(namespace, 'counter');
    expect(get('pod', '-n', namespace, 'counter').spec.ephemeralContainers).toBeUndefined();
  });

  test('says how to start a program that does not listen', async () => {
    const session = startDebug(user, 'counter', '-p', 'java');
    const [host, port] = (await addressOf(session)).split(':');
    const socket = connect(Number(port), host).on('error', () => undefined);
    await session.prints(/nothing listens on port 5005 .* -agentlib:jdwp=/);
    socket.destroy();
  });
});
