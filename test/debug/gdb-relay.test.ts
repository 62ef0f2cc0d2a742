import { Duplex } from 'node:stream';
import { setImmediate as turn } from 'node:timers/promises';
import { GdbRelay } from '../../lib/cluster/debug/gdb-relay';

/** A relay whose gdbserver answers OK to everything but `c`, which it answers once the program is signalled. */
function setUp() {
  const log: string[] = [];
  const gdb = new Duplex({ read: () => undefined, write: (_chunk, _encoding, done) => done() });
  const server = new Duplex({
    read: () => undefined,
    write(chunk, _encoding, done) {
      log.push(chunk.toString());
      if (!chunk.toString().startsWith('$c#')) setImmediate(() => server.push('$OK#9a'));
      done();
    },
  });
  const signal = (name: string) => () => {
    log.push(name);
    setImmediate(() => server.push('$T13#b8'));
  };
  const relay = new GdbRelay(gdb, server, 26, { interrupt: signal('interrupt'), stop: signal('stop') });
  const send = async (...chunks: string[]) => {
    for (const chunk of chunks) {
      gdb.push(chunk);
      await turn();
      await turn();
    }
  };
  return { log, relay, send };
}

test('stops a running program, takes out the breakpoints that are left, and detaches', async () => {
  const { log, relay, send } = setUp();
  await send('$Z0,40', '1000,1#00', '$Z2,ff,4#00', '$z2,ff,4#00', '$c#63');
  await relay.leave();
  expect(log.slice(-4)).toEqual(['$c#63', 'stop', '+$z0,401000,1#58', '+$D;1a#11']);
});

test('does not signal a program that stands still, nor pass on half a packet', async () => {
  const { log, relay, send } = setUp();
  await send('$g#67', '$Z0,40');
  await relay.leave();
  expect(log).toEqual(['$g#67', '+$D;1a#11']);
});

test('turns an interrupt into a signal, but not the same byte inside a packet', async () => {
  const { log, send } = setUp();
  await send('$X0,1:\x03#00', '$c#63', '\x03');
  expect(log).toEqual(['$X0,1:\x03#00', '$c#63', 'interrupt']);
});
