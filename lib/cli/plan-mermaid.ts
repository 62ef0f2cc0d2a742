import type { RunNode } from '../cluster/plans/tree';
import { titleOf } from './plan-tree';

function quoted(text: string): string {
  return `"${text.replace(/["#<>&`]/g, (character) => `#${character.charCodeAt(0)};`)}"`;
}

/** A flowchart with a box around each plan and phase, and arrows between the parts that wait for each other. */
export function drawMermaid(plans: readonly RunNode[]): string[] {
  let count = 0;
  const draw = (node: RunNode): { id: string; lines: string[] } => {
    const id = `n${++count}`;
    const parts = (node.children ?? []).map(draw);
    if (parts.length === 0 && !node.approval)
      return { id, lines: [`${id}[${quoted(node.type === 'step' ? node.name : titleOf(node))}]`] };
    const ids = parts.map((part) => part.id);
    const isSerial = node.strategy === 'serial';
    const gate = `${id}a`;
    const inner = [
      'direction TB',
      ...parts.flatMap((part) => part.lines),
      ...(isSerial && ids.length > 1 ? [ids.join(' --> ')] : []),
      ...(node.approval
        ? [`${gate}{{"approval"}}`, ...(isSerial ? ids.slice(-1) : ids).map((each) => `${each} --> ${gate}`)]
        : []),
    ];
    return { id, lines: [`subgraph ${id}[${quoted(titleOf(node))}]`, ...inner.map((line) => `  ${line}`), 'end'] };
  };
  return ['flowchart TB', ...plans.flatMap((plan) => draw(plan).lines).map((line) => `  ${line}`)];
}
