import ts from 'typescript';

// Users may name rules of their own, so `rule` is a plain string and the types cannot list ours.

const isRule = (name?: ts.Node) => !!name && ts.isIdentifier(name) && /^rule$|[a-z]Rule$/.test(name.text);

const nodesIn = (node: ts.Node, nodes: ts.Node[] = []) => {
  nodes.push(node);
  node.forEachChild((child) => void nodesIn(child, nodes));
  return nodes;
};

/** Text with anything but a name's letters is a rule of another sort, such as one in CEL. A template is given as written. */
function namesIn(node?: ts.Node): string[] {
  if (!node) return [];
  if (ts.isStringLiteralLike(node)) return /^[a-z][a-z0-9-]*$/.test(node.text) ? [node.text] : [];
  if (ts.isTemplateExpression(node))
    return /^`[a-z0-9-]+-(\$\{\w+\}[a-z0-9-]*)+`$/.test(node.getText()) ? [node.getText()] : [];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(namesIn);
  if (ts.isBinaryExpression(node) && /^(\?\?|\|\|)$/.test(node.operatorToken.getText()))
    return [node.left, node.right].flatMap(namesIn);
  return ts.isParenthesizedExpression(node) || ts.isAsExpression(node) ? namesIn(node.expression) : [];
}

function calledAs(signature): string | undefined {
  const holder = ts.isConstructorDeclaration(signature) || !signature.name ? signature.parent : signature;
  return holder.name?.getText();
}

/** Each parameter of the functions among these nodes, as `function position`, and whether it takes a rule. */
const parametersIn = (nodes: ts.Node[]) =>
  nodes.filter(ts.isParameter).map((each) => ({
    key: `${calledAs(each.parent)} ${each.parent.parameters.indexOf(each)}`,
    takesRule: isRule(each.name),
  }));

const takersAmong = (parameters) => new Set(parameters.filter(({ takesRule }) => takesRule).map(({ key }) => key));

/** The names that these sources give to a field, a variable or a parameter that is called `rule`. */
export function rulesNamedIn(sources: string[]) {
  const files = sources.map((text) => nodesIn(ts.createSourceFile('a.ts', text, ts.ScriptTarget.Latest, true)));
  const anywhere = takersAmong(files.flatMap(parametersIn));
  const found = files.flatMap((nodes) => {
    const parameters = parametersIn(nodes);
    const [local, here] = [new Set(parameters.map(({ key }) => key)), takersAmong(parameters)];
    return nodes.flatMap((node) => {
      if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) {
        const { name, initializer } = node as ts.VariableDeclaration;
        return isRule(name) ? namesIn(initializer) : [];
      }
      const { expression: callee, arguments: given = [] } = node;
      const name = ts.isPropertyAccessExpression(callee) ? callee.name.text : (callee as ts.Identifier).text;
      return given.flatMap((argument, index) => {
        const key = `${name} ${index}`;
        // A function of the same file hides its namesakes elsewhere.
        return (ts.isIdentifier(callee) && local.has(key) ? here : anywhere).has(key) ? namesIn(argument) : [];
      });
    });
  });
  return [...new Set(found)];
}
