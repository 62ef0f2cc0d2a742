import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { Duplex, PassThrough, Writable } from 'node:stream';
import { type PodApi, reasonOf } from './pod-api';

/** Debuggers have no authentication, so nothing but this machine may reach one. */
export const loopback = '127.0.0.1';

const pingMilliseconds = 20_000;

/** A port on this machine. Connections are turned away until `serve` is called. */
export interface LocalPort {
  readonly port: number;
  readonly serve: (handle: (socket: Socket) => void) => void;
  readonly close: () => void;
}

export async function listenOnLoopback(port: number): Promise<LocalPort> {
  const sockets = new Set<Socket>();
  let handle = (socket: Socket): void => void socket.destroy();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    // An editor that quits resets its connection; 'close' follows.
    socket.on('error', () => undefined).on('close', () => sockets.delete(socket));
    handle(socket);
  });
  await once(server.listen(port, loopback), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw new Error(`cannot listen on ${loopback}:${port}: ${reason}; pass another --port, or 0 for any free one`);
  });
  return {
    port: (server.address() as AddressInfo).port,
    serve: (handler) => (handle = handler),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** One connection to a port on the pod's loopback. What the kubelet says of a failure goes to `onFailure`. */
export async function dial(api: PodApi, port: number, onFailure: (reason: string) => void): Promise<Duplex> {
  const [toPod, fromPod] = [new PassThrough(), new PassThrough()];
  const failures = new Writable({
    write(chunk: Buffer, _, done) {
      if (chunk.length > 0) onFailure(chunk.toString());
      done();
    },
  });
  const opened = await new api.client.PortForward(api.config)
    .portForward(api.namespace, api.name, [port], fromPod, failures, toPod)
    .catch((error: unknown) => {
      throw new Error(`cannot forward to pod ${api.namespace}/${api.name}: ${reasonOf(error)}`);
    });
  const socket = typeof opened === 'function' ? opened() : opened;
  // A developer may think at a breakpoint for longer than a load balancer keeps a silent connection.
  const ping = setInterval(() => socket?.ping(), pingMilliseconds);
  socket?.on('close', () => {
    clearInterval(ping);
    fromPod.end();
  });
  return Duplex.from({ readable: fromPod, writable: toPod })
    .on('error', () => undefined)
    .on('close', () => socket?.terminate());
}

/** Joins each local connection to one of its own in the pod. */
export function forwardTo(api: PodApi, port: number, onFailure: (reason: string) => void): (socket: Socket) => void {
  return (socket) => {
    dial(api, port, onFailure).then(
      (remote) => {
        if (socket.destroyed) remote.destroy();
        else
          socket
            .on('close', () => remote.destroy())
            .pipe(remote)
            .pipe(socket);
      },
      (error: Error) => {
        onFailure(error.message);
        socket.destroy();
      },
    );
  };
}
