// Asks each server program given which directives and ACL rules it takes, and adds its release to the tables.
import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { compare } from 'semver';
import { equalJson, own } from '../../lib/kubernetes/json';
import { type Product, type Release, releasesOf, tablePath } from '../../lib/store/settings/table';
import { askForAcl } from './acl';
import { askForDirectives } from './directives';
import { withServer } from './server';

/** One entry a line, so that a new release reads well in a diff. */
function formatChanges(before: Readonly<Record<string, unknown>>, after: Readonly<Record<string, unknown>>): string {
  const names = Object.keys({ ...before, ...after }).filter((name) => !equalJson(own(before, name), own(after, name)));
  return `{${names
    .sort()
    .map((name) => `\n${JSON.stringify(name)}:${JSON.stringify(own(after, name) ?? null)}`)
    .join(',')}}`;
}

function formatTable(releases: readonly Release[]): string {
  const entries = releases.map((release, index) => {
    const parts = (['directives', 'commands', 'aclWords'] as const).map(
      (part) => `\n"${part}":${formatChanges(releases[index - 1]?.[part] ?? {}, release[part])}`,
    );
    return `"${release.version}":{${parts.join(',')}}`;
  });
  return `{${entries.join(',\n')}}\n`;
}

async function main(programs: readonly string[]): Promise<void> {
  if (programs.length === 0) throw new Error('give the paths of valkey-server or redis-server programs, 7.0 or later');
  const tables = new Map<Product, readonly Release[]>();
  for (const program of programs.map((path) => realpathSync(path))) {
    const banner = execFileSync(program, ['--version'], { encoding: 'utf8' });
    const product = banner.startsWith('Valkey') ? 'valkey' : 'redis';
    const version = String(/ v=(\S+)/.exec(banner)?.[1]);
    const release = await withServer(program, async (client) => ({
      version,
      directives: await askForDirectives(program, client),
      ...(await askForAcl(client)),
    }));
    const known = tables.get(product) ?? (existsSync(tablePath(product)) ? releasesOf(product) : []);
    const releases = [...known.filter((each) => each.version !== version), release];
    tables.set(
      product,
      releases.sort((left, right) => compare(left.version, right.version)),
    );
    console.log(`${product} ${version}: ${Object.keys(release.directives).length} directives`);
  }
  for (const [product, releases] of tables) writeFileSync(tablePath(product), formatTable(releases));
}

void main(process.argv.slice(2));
