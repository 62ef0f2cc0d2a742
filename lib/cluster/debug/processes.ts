/** A process that the debug container can see. */
export interface Process {
  readonly pid: number;
  readonly name: string;
  /** Another debugger holds it. */
  readonly traced: boolean;
  /** Its cgroup is the target container's. Not every runtime lets us tell. */
  readonly inTarget: boolean;
}

// They start or keep a program, and are seldom the one to debug.
const helpers = /^(pause|tini(-static)?|dumb-init|catatonit|docker-init|(a|ba|da)?sh|sleep|dlv|gdbserver)$/;
// Linux cuts the names of processes.
const longestName = 15;

/** Reads the agent's `PID TRACER PLACE NAME`. */
export function parseProcess(line: string): Process {
  const [pid, tracer, place, ...name] = line.split(' ');
  return { pid: Number(pid), name: name.join(' '), traced: tracer !== '0', inTarget: place === 'target' };
}

function matching(processes: readonly Process[], wanted?: string): readonly Process[] {
  if (wanted === undefined) {
    const programs = processes.filter(({ name }) => !helpers.test(name));
    return programs.length > 0 ? programs : processes;
  }
  if (/^\d+$/.test(wanted)) return processes.filter(({ pid }) => pid === Number(wanted));
  const name = wanted.slice(wanted.lastIndexOf('/') + 1).slice(0, longestName);
  return processes.filter((each) => each.name === name);
}

/** The process with this id or name; without one, the only process that is no shell or init. */
export function chooseProcess(all: readonly Process[], wanted?: string): Process {
  const processes = all.some((each) => each.inTarget) ? all.filter((each) => each.inTarget) : all;
  if (processes.length === 0) {
    throw new Error("the debug container sees no process of the target; the node's runtime does not share them");
  }
  const [chosen, ...others] = matching(processes, wanted);
  if (!chosen || others.length > 0) {
    const list = processes.map(({ pid, name }) => `${pid} (${name})`).join(', ');
    const fault = chosen ? 'several processes could be meant' : `there is no process '${wanted}'`;
    throw new Error(`${fault}; pass --process with one of: ${list}`);
  }
  if (chosen.traced) {
    throw new Error(`process ${chosen.pid} (${chosen.name}) already has a debugger; end that session first`);
  }
  return chosen;
}
