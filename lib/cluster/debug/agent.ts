import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { type PodApi, reasonOf } from './pod-api';
import { parseProcess, type Process } from './processes';

const heartbeatMilliseconds = 1000;
const detachMilliseconds = 20_000;
const linesKept = 12;

/** Our end of the talk with agent.sh, over the debug container's standard input and output. */
export class Agent {
  static async connect(api: PodApi, container: string): Promise<Agent> {
    const [input, output] = [new PassThrough(), new PassThrough()];
    const socket = await new api.client.Attach(api.config)
      .attach(api.namespace, api.name, container, output, null, input, false)
      .catch((error: unknown) => {
        throw new Error(`cannot attach to container ${container}: ${reasonOf(error)}`);
      });
    socket.on('close', () => output.end());
    return new Agent(input, output, () => socket.terminate());
  }

  /** Settles when the container or the connection to it has ended. */
  readonly ended: Promise<void>;
  /** The debugger has let go of the program, and the program is alive. */
  released = false;
  /** The debugger was told to attach. */
  started = false;
  private readonly events = new EventEmitter();
  private readonly processes: Process[] = [];
  private debuggerOutput: string[] = [];

  private constructor(
    private readonly input: PassThrough,
    output: PassThrough,
    private readonly hangUp: () => void,
  ) {
    const lines = createInterface({ input: output }).on('line', (line) => this.read(line));
    const heartbeat = setInterval(() => this.send('alive'), heartbeatMilliseconds);
    this.ended = once(lines, 'close').then(() => clearInterval(heartbeat));
  }

  /** The last lines that the debugger printed. */
  get lastWords(): string {
    return this.debuggerOutput.join('\n');
  }

  send(request: 'alive' | 'list' | `attach ${number}` | 'interrupt' | 'stop' | 'detach'): void {
    this.input.write(`${request}\n`);
  }

  async listProcesses(): Promise<readonly Process[]> {
    this.send('list');
    await this.expect('listed');
    return this.processes;
  }

  /** Starts the debugger, and gives the port that it listens on in the pod. */
  async attach(pid: number): Promise<number> {
    this.started = true;
    this.send(`attach ${pid}`);
    const [port] = await Promise.all([this.expect('port'), this.expect('attached')]);
    return Number(port);
  }

  async detach(): Promise<void> {
    this.send('detach');
    const timer = setTimeout(this.hangUp, detachMilliseconds);
    await this.ended;
    clearTimeout(timer);
    this.hangUp();
  }

  private async expect(event: string): Promise<unknown> {
    const values = await Promise.race([once(this.events, event), this.ended]);
    if (values) return values[0];
    const hint = /not permitted|permission denied|ptrace_scope/i.test(this.lastWords)
      ? '\nThe node does not let this container trace the program. With --same-user, kernel.yama.ptrace_scope must ' +
        "be 0 and the user and group must be the program's; otherwise look at AppArmor, SELinux or a sandboxed runtime."
      : '';
    throw new Error(`the debugger did not attach: ${this.lastWords || 'its container ended'}${hint}`);
  }

  private read(line: string): void {
    const [, event, rest = ''] = /^opsynth (process|listed|attached|released) ?(.*)$/.exec(line) ?? [];
    const port = /^(?:API server listening at: .*:|Listening on port )(\d+)$/.exec(line)?.[1];
    if (event === 'process') this.processes.push(parseProcess(rest));
    else if (event === 'released') this.released = true;
    else if (event !== undefined) this.events.emit(event);
    else if (port !== undefined) this.events.emit('port', port);
    else this.debuggerOutput = [...this.debuggerOutput, line].slice(-linesKept);
  }
}
