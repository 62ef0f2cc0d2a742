import { EventEmitter, once } from 'node:events';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

/** Signals to the program. gdbserver's own go to a process group, which for process 1 means every other process. */
export interface Signals {
  readonly interrupt: () => void;
  readonly stop: () => void;
}

const interruptByte = '\x03';
const replyMilliseconds = 5000;

/** Calls `handle` with each whole packet of gdb's remote protocol, and with each byte between packets. */
function readPackets(stream: Duplex, handle: (text: string, body?: string) => void): void {
  let pending = '';
  stream.on('data', (chunk: Buffer) => {
    pending += chunk.toString('latin1');
    for (let match; (match = /^(?:\$([^#]*)#[^]{2}|%[^#]*#[^]{2}|[^$%])/.exec(pending));) {
      pending = pending.slice(match[0].length);
      handle(match[0], match[1]);
    }
  });
}

function packet(body: string): string {
  const sum = Buffer.from(body, 'latin1').reduce((total, byte) => (total + byte) % 256, 0);
  return `$${body}#${sum.toString(16).padStart(2, '0')}`;
}

/**
 * Passes packets between gdb and gdbserver, and remembers the breakpoints. When gdbserver loses its client it leaves
 * them in the program, which then dies at the next one; so we take them out ourselves if gdb has not.
 */
export class GdbRelay {
  private readonly breakpoints = new Set<string>();
  private readonly replies = new EventEmitter();
  private awaitingReply = false;
  private finished = false;
  private leaving?: Promise<void>;

  constructor(
    gdb: Duplex,
    private readonly server: Duplex,
    private readonly pid: number,
    private readonly signals: Signals,
  ) {
    readPackets(gdb, (text, body) => {
      if (this.leaving) return;
      if (text === interruptByte) return signals.interrupt();
      if (body !== undefined) this.note(body);
      server.write(text, 'latin1');
    });
    readPackets(server, (text, body) => {
      if (!this.leaving) gdb.write(text, 'latin1');
      // Console output comes before a reply, and is none itself.
      if (body === undefined || /^O[0-9a-f]/.test(body)) return;
      this.awaitingReply = false;
      this.replies.emit('reply');
    });
    server.on('end', () => {
      this.finished = true;
      this.replies.emit('reply');
      gdb.end();
    });
  }

  /** Leaves the program running and free of breakpoints, whatever gdb was doing. */
  leave(): Promise<void> {
    return (this.leaving ??= this.cleanUp().finally(() => this.server.destroy()));
  }

  private note(body: string): void {
    this.awaitingReply = true;
    const [, action, place] = /^([Zz])(\d,[0-9a-f]+,[0-9a-f]+)/.exec(body) ?? [];
    if (place !== undefined) this.breakpoints[action === 'Z' ? 'add' : 'delete'](place);
  }

  private async cleanUp(): Promise<void> {
    if (this.awaitingReply && !this.finished) {
      // Not SIGINT: if the program stopped by itself just now, that signal would stay pending and end it later.
      this.signals.stop();
      await this.nextReply();
    }
    for (const body of [...[...this.breakpoints].map((place) => `z${place}`), `D;${this.pid.toString(16)}`]) {
      if (this.finished) return;
      // The plus acknowledges the last reply, and is ignored if acknowledgements are off.
      this.server.write(`+${packet(body)}`, 'latin1');
      await this.nextReply();
    }
  }

  private async nextReply(): Promise<void> {
    await Promise.race([once(this.replies, 'reply'), sleep(replyMilliseconds, undefined, { ref: false })]);
  }
}
