import type { Socket } from 'node:net';
import type { Agent } from './agent';
import { dial, forwardTo } from './forward';
import { GdbRelay } from './gdb-relay';
import type { PodApi } from './pod-api';

/** A debugger that local connections can be handed to. */
export interface Attachment {
  readonly handle: (socket: Socket) => void;
  /** Settles if the session ends without being asked to, and fails if that was by a fault. */
  readonly ended: Promise<void>;
  /** Runs before the agent is told to detach. */
  readonly leave?: () => Promise<void>;
}

type Warn = (message: string) => void;

/** Delve lets the program run and takes any number of clients, so it starts at once. */
export async function attachDelve(api: PodApi, agent: Agent, pid: number, warn: Warn): Promise<Attachment> {
  return { handle: forwardTo(api, await agent.attach(pid), warn), ended: agent.ended };
}

/**
 * gdbserver holds the program still until a client says otherwise, and listens on all the pod's addresses until one
 * connects. So it starts only when gdb calls, and takes that one connection.
 */
export function attachGdb(api: PodApi, agent: Agent, pid: number, warn: Warn): Attachment {
  let relay: Promise<GdbRelay> | undefined;
  let handle!: Attachment['handle'];
  const signals = { interrupt: () => agent.send('interrupt'), stop: () => agent.send('stop') };
  const start = async (socket: Socket): Promise<GdbRelay> =>
    new GdbRelay(socket, await dial(api, await agent.attach(pid), warn), pid, signals);
  const gdbLeft = new Promise<void>((resolve, reject) => {
    handle = (socket) => {
      if (relay) return void socket.destroy();
      relay = start(socket);
      relay.catch(reject);
      socket.on('close', () => resolve());
    };
  });
  return {
    handle,
    // A failure to start also ends the agent, and has the better message.
    ended: Promise.race([gdbLeft, agent.ended]).then(async () => void (await relay)),
    leave: async () => (await relay?.catch(() => undefined))?.leave(),
  };
}
