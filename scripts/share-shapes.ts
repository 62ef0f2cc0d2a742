import ts from 'typescript';

/**
 * In Node 20, each object that `{ ...base, more }` makes gets a hidden class of its own. That costs several times the
 * time and the memory, and slows all code that reads the object. Spreading nothing first avoids it, and changes no value.
 */
export function shareShapes(source: string): string {
  const starts: number[] = [];
  const visit = (node: ts.Node): void => {
    const [first, second] = ts.isObjectLiteralExpression(node) ? node.properties : [];
    if (first && second && ts.isSpreadAssignment(first)) starts.push(first.pos);
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest));
  return [0, ...starts].map((start, index) => source.slice(start, starts[index])).join('...null,');
}
