import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { concealValues } from '../helm/conceal-values';
import { helmLimits, runHelm } from '../helm/run';
import { checkTemplate, type Variables, wordsOf } from './check-template';
import type { Template } from './read-package';
import type { Report } from './report';

export interface Rendering {
  readonly template: Template;
  readonly variables: Variables;
}

const firstDriverLine = 3;

/**
 * The results leave as base64, so that Helm neither parses nor reorders them. Unlike `tpl`, `include` keeps each
 * template's file in its errors, and keeps Go's mark for a missing key. Each rendering has a line of its own, since
 * that line is the only place that Helm names for a `fail`.
 */
function driverOf(renderings: readonly Rendering[]): string {
  const lines = renderings.map(
    (_, at) => `- "={{ with index $all ${at} }}{{ include .template .variables | b64enc }}{{ end }}"\n`,
  );
  return `{{ $all := (.Files.Get "input.json" | fromJson).renderings }}\nrendered:\n${lines.join('')}`;
}

const missingMark = '<no value>';

/** Helm shares `define`d names among all files, where KUDO keeps each file's to itself. */
function withOwnDefinitions(text: string, index: number): string {
  const words = wordsOf(text);
  const cuts = words
    .filter(({ word }, at) => /^["`]/.test(word) && /^(define|template|block)$/.test(words[at - 1]?.word ?? ''))
    .map(({ offset }) => offset + 1);
  return [0, ...cuts].map((start, at) => text.slice(start, cuts[at])).join(`${index}/`);
}

const templatesOf = (renderings: readonly Rendering[]): Template[] => [
  ...new Set(renderings.map(({ template }) => template)),
];

function writeChart(chart: string, renderings: readonly Rendering[]): void {
  const templates = templatesOf(renderings);
  const input = renderings.map(({ template, variables }) => ({
    template: `kudo/templates/_${templates.indexOf(template)}.tpl`,
    variables,
  }));
  mkdirSync(join(chart, 'templates'));
  writeFileSync(join(chart, 'Chart.yaml'), 'apiVersion: v2\nname: kudo\nversion: 1.0.0\n');
  writeFileSync(join(chart, 'input.json'), JSON.stringify({ renderings: input }));
  writeFileSync(join(chart, 'templates', 'driver.yaml'), driverOf(renderings));
  templates.forEach(({ text }, index) =>
    writeFileSync(join(chart, 'templates', `_${index}.tpl`), withOwnDefinitions(text, index)),
  );
}

/** Helm's complaint, at the place in the package instead of the place in our chart. */
function reportFailure(text: string, renderings: readonly Rendering[], report: Report): void {
  const conceal = (reason: string): string => concealValues(reason.trim(), renderings[0]?.variables.Params);
  const places = text.matchAll(/(?<!started at )kudo\/templates\/(?:_(\d+)\.tpl|driver\.yaml):(\d+)(?::\d+)?\)?:?/g);
  const last = [...places].at(-1);
  if (!last) return report.error('helm', `it could not render the templates: ${conceal(text) || 'it gave no reason'}`);
  const [found, index, line] = last;
  const place =
    index === undefined
      ? (renderings[Number(line) - firstDriverLine]?.template.file ?? 'helm')
      : `${templatesOf(renderings)[Number(index)]?.file}:${line}`;
  const reason = text
    .slice(last.index + found.length)
    .replace(/executing "[^"]*" /, '')
    .replace(/kudo\/templates\/_\d+\.tpl:/g, 'line ');
  report.error(place, `the template cannot be rendered: ${conceal(reason)}`);
}

function tryRunHelm(helm: string, chart: string, renderings: readonly Rendering[], report: Report): string | undefined {
  const result = runHelm(helm, ['template', 'kudo', chart]);
  if (!result.failure) return result.stdout;
  if (result.failure === 'limit') {
    report.error('helm', `the templates took more than ${helmLimits}; look for a loop without end`);
  } else if (result.failure === 'cannot-run') {
    const fix = 'install Helm, or give its path in the helm prop';
    report.error(
      'helm',
      `KUDO's templates are rendered by Helm, and '${helm}' cannot be run (${result.reason}); ${fix}`,
    );
  } else reportFailure(result.reason, renderings, report);
  return undefined;
}

function checkNothingMissing({ template, variables }: Rendering, output: string, report: Report): void {
  const offset = output.indexOf(missingMark);
  if (offset < 0 || template.text.includes(missingMark) || JSON.stringify(variables).includes(missingMark)) return;
  report.error(
    `${template.file}:${output.slice(0, offset).split('\n').length} (as rendered)`,
    'the template prints a key that is not set; give the parameter a value with that key',
  );
}

/** The text of each rendering, from one run of Helm; undefined if any of them fails. */
export function tryRender(helm: string, renderings: readonly Rendering[], report: Report): string[] | undefined {
  const variablesOf = new Map(renderings.map(({ template, variables }) => [template, variables]));
  for (const [template, variables] of variablesOf) checkTemplate(template, variables, report);
  if (report.errorCount > 0) return undefined;
  if (renderings.length === 0) return [];
  const chart = mkdtempSync(join(tmpdir(), 'opsynth-kudo-'));
  try {
    writeChart(chart, renderings);
    const stdout = tryRunHelm(helm, chart, renderings, report);
    if (stdout === undefined) return undefined;
    const outputs = [...stdout.matchAll(/^- "=(.*)"/gm)].map(([, data = '']) => Buffer.from(data, 'base64').toString());
    if (outputs.length !== renderings.length) {
      return void report.error(
        'helm',
        `'${helm}' did not render the templates; give the path of Helm in the helm prop`,
      );
    }
    renderings.forEach((rendering, index) => checkNothingMissing(rendering, outputs[index] ?? '', report));
    return report.errorCount > 0 ? undefined : outputs;
  } finally {
    rmSync(chart, { recursive: true, force: true });
  }
}
