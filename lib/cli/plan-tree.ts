import type { StatusNode } from '../cluster/plans/tree';

/** A line of a tree, with lines of text under it. */
export interface Branch {
  readonly label: string;
  readonly notes?: readonly string[];
  readonly children?: readonly Branch[];
}

export function drawTree({ label, notes = [], children = [] }: Branch): string[] {
  return [
    label,
    ...notes.map((note) => `${children.length > 0 ? '│' : ' '} ${note}`),
    ...children.flatMap((child, index) => {
      const [first, rest] = index === children.length - 1 ? ['└── ', '    '] : ['├── ', '│   '];
      return drawTree(child).map((line, row) => (row === 0 ? first : rest) + line);
    }),
  ];
}

/** `Phase roll (serial, approval)` */
export function titleOf({ type, name, bundle, strategy, approval }: StatusNode, namesBundle = true): string {
  const traits = [strategy, approval && 'approval'].filter(Boolean).join(', ');
  const owner = bundle && namesBundle ? ` of ${bundle}` : '';
  return `${{ plan: 'Plan', phase: 'Phase', step: 'Step' }[type]} ${name}${owner}${traits ? ` (${traits})` : ''}`;
}

/** How long a node took, or has taken so far. */
export function durationOf({ startedAt, endedAt }: StatusNode): string {
  const seconds = ((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt ?? '')) / 1000;
  if (seconds < 120) return `${seconds.toFixed(seconds < 10 && endedAt ? 1 : 0)} s`;
  return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

/** A node's message, and its log lines if it has any. */
export function notesOf({ message, logLines = [] }: StatusNode & { readonly logLines?: readonly string[] }): string[] {
  return [...(message?.split('\n') ?? []), ...logLines.map((line) => `| ${line}`)];
}
