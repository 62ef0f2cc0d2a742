import { relative } from 'node:path';
import ts from 'typescript';
import { entryPoints, type Export, exportsOf, programOf, resolved, root } from '../public-api';
import { Describer } from './describe-symbol';
import { anchorOf, blocks, code, generatedFrom, link, table } from './markdown';

interface Product {
  readonly title: string;
  /** The folders and files of lib/ that declare its names. The longest match wins. */
  readonly sources: readonly string[];
  /** The names that most readers come for. The others follow in alphabetical order. */
  readonly first: readonly string[];
  readonly note?: string;
}

const products: readonly Product[] = [
  {
    title: 'Valkey stores',
    sources: ['valkey/'],
    first: ['Valkey', 'ValkeyCluster', 'SharedValkeyProps', 'WorkloadOnlyProps', 'ValkeyOperator'],
  },
  { title: 'Apps and GitOps', sources: ['output/', 'compile/report'], first: ['App', 'SynthesisError'] },
  {
    title: 'Pods, probes and shared props',
    sources: ['pod/', 'store/', 'construct/connection'],
    first: ['Probes', 'mergeContainers', 'strategicMerge'],
  },
  {
    title: 'Operators and bundles',
    sources: ['bundle/', 'import/', 'kubernetes/crd', 'kubernetes/schema'],
    first: ['OperatorBundle', 'Field'],
  },
  { title: 'Plans and health', sources: ['plan/'], first: ['Plan', 'Phase', 'Step', 'Health'] },
  { title: 'Validation', sources: ['validate/', 'output/cdk8s-plugin'], first: ['validate', 'Finding'] },
  {
    title: 'Redis stores',
    sources: ['redis/'],
    first: ['RedisOperator', 'Redis', 'RedisReplication', 'RedisCluster', 'RedisSentinel'],
  },
  {
    title: 'Pulumi',
    sources: ['output/pulumi/'],
    first: ['ChartComponent'],
    note: 'Import these from `opsynth/pulumi`, which also exports [`Connection`](#connection).',
  },
  {
    title: 'Your own constructs',
    sources: ['construct/', 'compile/', 'props/', 'kubernetes/'],
    first: ['Manifest', 'suppressFindings', 'checkProps', 'checks', 'reportProblems'],
  },
  { title: 'Ansible operators', sources: ['ansible/'], first: ['AnsibleOperator'] },
  { title: 'Debugging', sources: ['squash/'], first: ['SquashDebugger'] },
  {
    title: 'KUDO and OLM exports',
    sources: ['output/kudo/', 'output/olm/'],
    first: ['exportKudoPackage', 'exportOlmBundle'],
  },
];

function productOf([name, symbol]: Export): Product {
  const file = relative(`${root}/lib`, symbol.declarations?.[0]?.getSourceFile().fileName ?? '');
  const [best] = products
    .flatMap((product) => product.sources.filter((each) => file.startsWith(each)).map((each) => ({ product, each })))
    .sort((left, right) => right.each.length - left.each.length);
  if (!best) throw new Error(`${name} is declared in lib/${file}; add that to a product in ${__filename}`);
  return best.product;
}

const isValue = ([, symbol]: Export): boolean => (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Function)) > 0;

/** A class is followed by its props. */
function inOrder(named: readonly Export[], { first }: Product): Export[] {
  const sorted = named.toSorted(([left], [right]) => (left.toLowerCase() < right.toLowerCase() ? -1 : 1));
  const leading = [...first, ...sorted.filter(isValue).map(([name]) => name)].flatMap((name) =>
    [name, `${name}Props`, `${name}Args`].flatMap((wanted) => named.filter(([each]) => each === wanted)),
  );
  return [...new Set([...leading, ...sorted])];
}

/** Turns each `{@link Type.field}` into a link, or into code if the page has no such place. */
function resolveLinks(page: string): string {
  const anchors = new Set<string>();
  for (const [, heading, id] of page.matchAll(/^#+ (.+)$|<a id="(.+?)">/gm)) {
    const anchor = id ?? anchorOf(heading ?? '');
    if (anchors.size === anchors.add(anchor).size) throw new Error(`two places in api.md have the anchor #${anchor}`);
  }
  return page.replace(/\{@link\s+([^\s|}]+)[\s|]*([^}]*)\}/g, (_, name: string, text: string) => {
    const [label, anchor] = [text.trim() || code(name), anchorOf(name.replace(/[.#]/, '-'))];
    return anchors.has(anchor) ? link(label, anchor) : label;
  });
}

export function apiPage(): string {
  const program = programOf(Object.values(entryPoints));
  const checker = program.getTypeChecker();
  const named = [...new Map(Object.values(entryPoints).flatMap((file) => exportsOf(program, file)))];
  const isOtherName = ([name, symbol]: Export): boolean =>
    symbol.name !== name && !(symbol.flags & ts.SymbolFlags.ValueModule);
  const inNamespaces = named
    .filter(([name]) => name === 'checks')
    .flatMap(([name, module]) =>
      checker.getExportsOfModule(module).map((each) => [resolved(checker, each), `${name}.${each.name}`] as const),
    );
  const exported = new Map([
    ...inNamespaces,
    ...named.filter((each) => !isOtherName(each)).map(([name, symbol]) => [symbol, name] as const),
  ]);
  const describer = new Describer(checker, exported);
  const sectionOf = ([name, symbol]: Export): string =>
    blocks(
      `### ${name}`,
      isOtherName([name, symbol])
        ? `This is another name for ${link(code(symbol.name))}.`
        : describer.describe(name, symbol),
    );

  const chapters = products.map((product) => {
    const members = inOrder(
      named.filter((each) => productOf(each) === product),
      product,
    );
    const linksTo = (some: readonly Export[]): string => some.map(([name]) => link(code(name))).join(', ');
    const main = members.filter((each) => isValue(each) || product.first.includes(each[0]));
    return {
      row: [link(product.title), linksTo(main)],
      text: blocks(
        `## ${product.title}`,
        product.note ?? '',
        `In this part: ${linksTo(members)}.`,
        ...members.map(sectionOf),
      ),
    };
  });
  const others: string[] = [];
  // Describing one may name more, and the loop reaches those too.
  for (const symbol of describer.mentioned) if (!exported.has(symbol)) others.push(sectionOf([symbol.name, symbol]));

  return resolveLinks(
    blocks(
      '# API reference',
      generatedFrom('the doc comments in lib/'),
      'This page describes everything that you can import from `opsynth`. Each class is followed by its props. A `?`\n' +
        'after a name means that you may leave it out. Your editor shows the same text as you type. The\n' +
        '[command line](cli.md) and the [rules of findings](rules.md) have pages of their own.',
      table(
        ['Part', 'Start with'],
        chapters.map(({ row }) => row),
      ),
      ...chapters.map(({ text }) => text),
      '## Other types',
      'These are parts of the types above. Their values are written in place, so they are not exported.',
      ...others,
    ),
  );
}
