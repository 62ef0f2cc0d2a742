import { Writable } from 'node:stream';
import type { Api } from './api';
import { ApiError } from './api-error';

export interface PodCommand {
  readonly namespace: string;
  readonly pod: string;
  readonly container: string;
  readonly command: readonly string[];
}

export interface CommandResult {
  readonly succeeded: boolean;
  readonly output: Buffer;
}

const answerSeconds = 30;

function execNow(api: Api, { namespace, pod, container, command }: PodCommand): Promise<CommandResult> {
  const { client, config } = api.transport.connection;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const output = new Writable({ write: (chunk: Buffer, _, done) => void (chunks.push(chunk), done()) });
    const dropped = (why: string): void =>
      reject(new ApiError(`cannot run a command in Pod ${namespace}/${pod}: ${why}`, true));
    setTimeout(dropped, answerSeconds * 1000, `no answer in ${answerSeconds} s`).unref();
    new client.Exec(config)
      .exec(namespace, pod, container, [...command], output, null, null, false, ({ status }) =>
        resolve({ succeeded: status === 'Success', output: Buffer.concat(chunks) }),
      )
      .then(
        (socket) => {
          // A socket that stays silent would keep the process from ending.
          setTimeout(() => socket.terminate(), answerSeconds * 1000).unref();
          socket.on('close', () => dropped('the connection was closed'));
        },
        ({ message = '' }: { message?: string }) =>
          /response: 403$/.test(message)
            ? reject(new ApiError('you need the rights get and create on pods/exec', false, 403))
            : dropped(message),
      );
  });
}

/** Runs a short command in a pod, once. */
export function exec(api: Api, command: PodCommand): Promise<CommandResult> {
  return api.transport.inTurn(() => execNow(api, command), api.manner.signal);
}
