import type { RunObserver } from '../cluster/plans/runner';
import { nodesOf, type NodeState, type RunNode } from '../cluster/plans/tree';
import { type Branch, drawTree, durationOf, notesOf, titleOf } from './plan-tree';

export interface Progress extends RunObserver {
  readonly end: () => void;
}

function approvalNote(hint: string): string {
  return `waiting for approval: ${hint}`;
}

/** One line for each event, for logs. */
export function plainProgress(print: (line: string) => void, approveHint: string): Progress {
  const shownLogs = new Map<RunNode, readonly string[]>();
  const shownText = new Map<RunNode, string>();
  const wordsOf = (node: RunNode): string | undefined => {
    if (node.state === 'awaiting-approval') return approvalNote(approveHint);
    if (node.type !== 'step') return node.approval && node.state === 'complete' ? 'approved' : undefined;
    if (node.state === 'running') return node.message ? `waiting: ${node.message}` : 'started';
    return `${node.state} after ${durationOf(node)}${node.message ? `: ${node.message}` : ''}`;
  };
  return {
    begin() {},
    end() {},
    note: print,
    change(node, path) {
      const words = wordsOf(node);
      if (words === undefined) return;
      if (words !== shownText.get(node)) print(`${path}: ${words.replaceAll('\n', '\n  ')}`);
      const { logLines = [] } = node;
      const seen = ['running', 'awaiting-approval'].includes(node.state) ? (shownLogs.get(node) ?? []) : [];
      for (const line of logLines.filter((each) => !seen.includes(each))) print(`${path}: | ${line}`);
      shownText.set(node, words);
      shownLogs.set(node, logLines);
    },
  };
}

const marks: Readonly<Record<NodeState, readonly [mark: string, color: number]>> = {
  pending: ['·', 90],
  running: ['▸', 36],
  'awaiting-approval': ['?', 33],
  complete: ['✓', 32],
  failed: ['✗', 31],
  interrupted: ['■', 33],
};

function wrap(text: string, width: number): string[] {
  return (
    text
      .match(new RegExp(`.{1,${width}}(?= |$)|.{1,${width}}`, 'gu'))
      ?.map((line, row) => (row > 0 ? `  ${line.trimStart()}` : line)) ?? []
  );
}

/** The tree as it stands. If it is too tall, finished and pending parts fold away, and then its end is cut off. */
export function drawFrame(tree: RunNode, rows: number, columns: number, approveHint: string): string[] {
  const isActive = ({ state }: RunNode): boolean => state !== 'complete' && state !== 'pending';
  const branchOf = (node: RunNode, folding: number, depth: number): Branch => {
    const { state, children = [] } = node;
    const shown = folding > 0 && !isActive(node) ? [] : folding > 1 ? children.filter(isActive) : children;
    const done = children.filter((child) => child.state === 'complete').length;
    const tally = shown.length < children.length ? `, ${done} of ${children.length} complete` : '';
    const time = state === 'pending' || !node.startedAt ? '' : `  ${durationOf(node)}${tally}`;
    const notes = [...(state === 'awaiting-approval' ? [approvalNote(approveHint)] : []), ...notesOf(node)];
    return {
      label: `${marks[state][0]} ${titleOf(node)}${time}`,
      notes: notes.flatMap((note) => wrap(note, Math.max(20, columns - depth * 4 - 6))),
      children: shown.map((child) => branchOf(child, folding, depth + 1)),
    };
  };
  let lines: string[] = [];
  for (const folding of [0, 1, 2]) {
    lines = drawTree(branchOf(tree, folding, 0));
    if (lines.length <= rows) return lines;
  }
  return [...lines.slice(0, rows - 1), `and ${lines.length - rows + 1} more lines`];
}

function colored(line: string): string {
  return line.replace(/^([│├└─ ]*── |)(.) (?=Plan |Phase |Step )/u, (whole, lead: string, mark: string) => {
    const color = Object.values(marks).find(([each]) => each === mark)?.[1];
    return color ? `${lead}\x1b[${color}m${mark}\x1b[0m ` : whole;
  });
}

const frameMs = 200;
const maxFinalRows = 200;

/** A tree that is redrawn in place, for a terminal. */
export function liveProgress(terminal: NodeJS.WriteStream, approveHint: string): Progress {
  let tree: RunNode | undefined;
  let drawn: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  const paint = process.env.NO_COLOR ? (line: string): string => line : colored;

  function draw(above = '', isFinal = false): void {
    const [rows, columns] = [terminal.rows || 24, terminal.columns || 80];
    // All that the Jobs have said must be there at the end, even if it scrolls.
    const finalRows = tree && nodesOf(tree).some((node) => notesOf(node).length > 0) ? Infinity : maxFinalRows;
    const lines = tree ? drawFrame(tree, isFinal ? finalRows : Math.max(2, rows - 1), columns, approveHint) : [];
    if (above === '' && !isFinal && String(lines) === String(drawn)) return;
    const erase = drawn.length > 0 ? `\r\x1b[${drawn.length}A\x1b[J` : '';
    const frame = lines.map((line) => `${paint(line)}\n`).join('');
    // With wrapping off, each line takes one row however wide its characters are.
    terminal.write(erase + above + (isFinal ? frame : `\x1b[?7l${frame}\x1b[?7h`));
    drawn = lines;
  }

  return {
    begin(root) {
      tree = root;
      timer = setInterval(draw, frameMs);
    },
    change() {},
    note: (message) => draw(`${message}\n`),
    end() {
      clearInterval(timer);
      draw('', true);
      [tree, drawn] = [undefined, []];
    },
  };
}
