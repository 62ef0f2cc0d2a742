import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { formatModule } from '../../../lib/import/types/module';
import { readCrds } from '../../../lib/import/types/read-crds';
import { root } from '../../../scripts/public-api';
import { temporaryFolder } from '../../support/temporary';

export const larder = join(root, 'test/fixtures/import/crds.yaml');

export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const list = (items) => ({ type: 'array', items });
export const text = { type: 'string' };

/** A CRD of one version, whose resources have these fields. */
export function crdWith(kind: string, fields: object, { group = 'larder.example.com', ...version } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: object(fields) };
  const versions = [{ name: 'v1', served: true, storage: true, schema, ...version }];
  const spec = { group, scope: 'Namespaced', names: { kind, plural }, versions };
  const metadata = { name: `${plural}.${group}` };
  return { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata, spec };
}

export function fileWith(...objects: object[]) {
  return join(temporaryFolder({ 'crds.json': objects.map((each) => JSON.stringify(each)).join('\n') }), 'crds.json');
}

export const importFrom = (...paths: string[]) => formatModule(readCrds(paths, {}).crds);

/** Runs a module's source, and gives its exports. */
export function load(source: string) {
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const exports = {};
  new Function('exports', 'require', ts.transpileModule(source, { compilerOptions }).outputText)(exports, require);
  return exports;
}

/** What a strict compiler says of these files, each error as `file:line: message`. */
export function typeErrors(files: Record<string, string>) {
  const folder = temporaryFolder();
  for (const [name, source] of Object.entries(files)) writeFileSync(join(folder, name), source);
  const paths = Object.keys(files).map((name) => join(folder, name));
  const program = ts.createProgram(paths, {
    ...{ strict: true, noUnusedLocals: true, isolatedModules: true, skipLibCheck: true, types: [] },
    ...{ target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS },
    paths: { opsynth: [join(root, 'lib/index.ts')], '*': [join(root, 'node_modules/*')] },
  });
  return paths
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ file, start, messageText }) => {
      const place = `${file.fileName.slice(folder.length + 1)}:${file.getLineAndCharacterOfPosition(start).line + 1}`;
      return `${place}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
    });
}
