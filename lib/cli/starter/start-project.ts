import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isRecord, type JsonRecord } from '../../kubernetes/json';
import { slugOf } from '../../plan/derive';
import { completePackageFile, dependsOnOpsynth, type Flavour } from './package-file';

const vendorFolder = 'vendor/opsynth';

function readPackageFile(file: string): JsonRecord {
  let content: unknown;
  try {
    content = JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
  if (!isRecord(content)) throw new Error(`${file} is no JSON object; mend it, or start in another folder`);
  return content;
}

function ownRoot(): string {
  let folder = __dirname;
  while (!existsSync(join(folder, 'package.json'))) folder = dirname(folder);
  return folder;
}

/** No registry has opsynth, so a project that has not installed it gets a copy of this one. */
function copyOwnPackage(root: string, target: string): void {
  const { scripts, devDependencies, ...runtime } = readPackageFile(join(root, 'package.json'));
  for (const path of ['build', 'LICENSE']) cpSync(join(root, path), join(target, path), { recursive: true });
  writeFileSync(join(target, 'package.json'), `${JSON.stringify(runtime, null, 2)}\n`);
}

function ignoreNodeModules(file: string): void {
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (!/^\/?node_modules\/?\s*$/m.test(text)) appendFileSync(file, `${/[^\n]$/.test(text) ? '\n' : ''}node_modules/\n`);
}

/** Writes a working project into a folder, and returns the names of its new files. It overwrites nothing. */
export function startProject(directory: string, flavour: Flavour): string[] {
  if (existsSync(directory) && !statSync(directory).isDirectory())
    throw new Error(`${resolve(directory)} is a file; name a folder`);
  const templates = ['shared', flavour].flatMap((folder) =>
    readdirSync(join(__dirname, folder)).map((name) => ({
      from: join(__dirname, folder, name),
      name: basename(name, '.txt'),
    })),
  );
  const packageFile = join(directory, 'package.json');
  // The cut may leave a dash at the end.
  const appName = slugOf(slugOf(basename(resolve(directory))).slice(0, 63));
  const project = existsSync(packageFile) ? readPackageFile(packageFile) : { name: appName, private: true };
  if (project.type === 'module')
    throw new Error(
      `${packageFile}: type is 'module', and the starter is CommonJS; remove that field, or start in another folder`,
    );
  if ('jest' in project)
    throw new Error(
      `${packageFile} has Jest's settings, and Jest refuses a jest.config.js beside them; remove that field, or start in another folder`,
    );
  const needsCopy = !dependsOnOpsynth(project);
  const names = [...templates.map(({ name }) => name), ...(needsCopy ? [vendorFolder] : [])];
  const taken = names.filter((name) => existsSync(join(directory, name)));
  if (taken.length > 0)
    throw new Error(
      `${resolve(directory)} already has ${taken.join(', ')}; start in another folder, or move those away`,
    );
  const root = ownRoot();
  if (needsCopy && !existsSync(join(root, 'build')))
    throw new Error(`opsynth is not built; run \`npm run build\` in ${root}`);

  mkdirSync(directory, { recursive: true });
  for (const { from, name } of templates)
    writeFileSync(join(directory, name), readFileSync(from, 'utf8').replace('my-app', appName));
  if (needsCopy) copyOwnPackage(root, join(directory, vendorFolder));
  ignoreNodeModules(join(directory, '.gitignore'));
  const peers = readPackageFile(join(root, 'package.json')).peerDependencies as Record<string, string>;
  const completed = completePackageFile(project, flavour, peers, `file:${vendorFolder}`);
  writeFileSync(packageFile, `${JSON.stringify(completed, null, 2)}\n`);
  return names;
}
