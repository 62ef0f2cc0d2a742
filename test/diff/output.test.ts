import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { configure } from '../../lib/cli/diff-command';
import { formatMarkdown, formatText } from '../../lib/diff/format';
import { configMap, deployment } from '../support/objects';
import { temporaryFolder } from '../support/temporary';
import { compare } from './support';
import { changed, jarCrd } from './updates';

const web = deployment('web');
const secret = (key: string) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, stringData: { key } });
const linesOf = (before, after) =>
  formatText(compare([configMap('a', { file: before })], [configMap('a', { file: after })]))
    .split('\n')
    .slice(1, -2)
    .map((line) => line.trim());

test.each([
  ['a\nb\nc\nd\n', 'x\na\nc\nd\ne\n', ['data.file: changed', '+ x', '- b', '+ e']],
  [undefined, 'a\nb\n', ['data.file: added', '+ a', '+ b']],
  ['a\nb', 'a\nb\n', ['data.file: changed']],
  ['a\n', 'a\r\n\x1b[2J', ['data.file: changed', '- a', '+ a\\x0d', '+ \\x1b[2J']],
  [
    `${'a'.repeat(130)}1`,
    `${'a'.repeat(130)}2`,
    ['data.file: changed', `- ${'a'.repeat(130)}1`, `+ ${'a'.repeat(130)}2`],
  ],
])('a text that goes from %j to %j shows its changed lines', (before, after, expected) => {
  expect(linesOf(before, after)).toEqual(expected);
});

test('a long text that is replaced whole is cut short', () => {
  const text = (word: string) => Array.from({ length: 20_000 }, (_, line) => `${word} ${line}\n`).join('');
  expect(linesOf(text('old'), text('new')).slice(-2)).toEqual(['- old 39', 'and 39960 more lines']);
});

test("no line of a Secret is shown, and no line of a file ends Markdown's fence", () => {
  const markdown = formatMarkdown(
    compare(
      [secret('a\nhunter2\n'), configMap('a', { a: 'a\n' })],
      [secret('a\nhunter3\n'), configMap('a', { a: '```\n' })],
    ),
  );
  expect(markdown).not.toContain('hunter');
  expect(markdown.match(/^\s*```/gm)).toHaveLength(2);
});

describe('the command', () => {
  const documents = (...objects) => objects.map((object) => JSON.stringify(object)).join('\n');
  const root = temporaryFolder({
    'old/a.json': documents(web, secret('hunter2'), configMap('a', { file: 'a\nb\n', gone: '1' }), configMap('old')),
    'new/a.json': documents(
      changed(web, { 'spec.template.spec.containers.0.image': 'busybox:1.36' }),
      secret('hunter3'),
      configMap('a', { file: 'a\nc\n' }),
      changed(configMap('new'), { 'metadata.namespace': 'shop' }),
    ),
    'crds/a.json': documents(jarCrd),
  });

  function diff(line: string) {
    const log = jest.spyOn(console, 'log').mockImplementation();
    const program = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
    configure(program.command('diff'));
    const args = line.split(' ').map((word) => (['old', 'new', 'crds'].includes(word) ? join(root, word) : word));
    try {
      program.parse(['diff', ...args], { from: 'user' });
      return { code: process.exitCode ?? 0, output: log.mock.calls.join('') };
    } finally {
      process.exitCode = undefined;
      log.mockRestore();
    }
  }

  test.each([
    'old new --allow rbac restart',
    '--allow restart old new',
    '--allow rbac restart old new',
    '--allow=restart --allow rbac old new',
    'old --allow restart new',
    '--allow restart old --format text new',
    '--allow restart --crd crds old new',
    '--crd crds --allow restart old new',
  ])('reads %s', (line) => {
    expect(diff(line)).toEqual({ code: 0, output: diff('old new').output });
  });

  test.each([
    ['--allow restrat old new', 'Allowed choices are impossible'],
    ['--allow restart old', "missing required argument 'new'"],
    ['--crd crds old', "missing required argument 'old'"],
  ])('refuses %s', (line, message) => expect(() => diff(line)).toThrow(message));

  test('prints the stored sample of opsynth-diff 1', () => {
    const sample = JSON.parse(readFileSync(join(__dirname, '../fixtures/diff/opsynth-diff-1.json'), 'utf8'));
    const { code, output } = diff('old new --format json');
    expect([code, JSON.parse(output)]).toEqual([1, sample]);
  });
});
