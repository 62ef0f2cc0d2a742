import type { Argument, Command, Option } from 'commander';
import { createProgram } from '../../lib/cli/program';
import { blocks, code, generatedFrom, link, table } from './markdown';

const pathOf = (command: Command): string =>
  command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();

/** Help is plain text, in which Markdown would take `<name>` for a tag and `*` for emphasis. */
const escaped = (text: string): string =>
  text.replace(/`[^`]*`|[<*]/g, (found) => (found.length > 1 ? found : `\\${found}`));

function sentence(text: string): string {
  const capital = text.replace(/^[a-z](?=[a-z]*[ ,])/, (first) => first.toUpperCase());
  return escaped(text === '' || /[.?]$/.test(text) ? capital : `${capital}.`);
}

function meaningOf({ description, argChoices, defaultValue, defaultValueDescription }: Argument | Option): string {
  const value: unknown = defaultValue;
  const shown = defaultValueDescription ?? [value ?? []].flat().map(String).map(code).join(', ');
  const choices = argChoices ? `The choices are ${argChoices.map(code).join(', ')}.` : '';
  return [sentence(description), choices, shown && `The default is ${shown}.`].filter(Boolean).join(' ');
}

/** Commander gives what `addHelpText` has added only by printing it, so the rest of the help is left empty. */
function addedHelpOf(command: Command): string {
  let text = '';
  command.configureHelp({ formatHelp: () => '' }).configureOutput({ writeOut: (part) => (text += part) });
  command.outputHelp();
  return text.replace(/^\n+|\s+$/g, '');
}

const subcommandsOf = (command: Command): Command[] =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => command.commands.includes(each));

const descendantsOf = (command: Command): Command[] =>
  subcommandsOf(command).flatMap((each) => [each, ...descendantsOf(each)]);

function listOf(commands: readonly Command[]): string {
  const rows = commands.map((each) => [link(code(pathOf(each))), sentence(each.summary() || each.description())]);
  return table(['Command', 'What it does'], rows);
}

function sectionOf(command: Command): string {
  const options = command.options.filter(({ hidden }) => !hidden);
  const described = command.registeredArguments.filter((each) => meaningOf(each) !== '');
  const added = addedHelpOf(command);
  return blocks(
    `${command.parent?.parent ? '###' : '##'} ${pathOf(command)}`,
    sentence(command.description()),
    `\`\`\`text\n${pathOf(command)} ${command.usage()}\n\`\`\``,
    listOf(subcommandsOf(command)),
    table(
      ['Argument', 'Meaning'],
      described.map((each) => [code(each.name()), meaningOf(each)]),
    ),
    table(
      ['Option', 'Meaning'],
      options.map((each) => [code(each.flags), meaningOf(each)]),
    ),
    added && `\`\`\`text\n${added}\n\`\`\``,
  );
}

export function cliPage(): string {
  const program = createProgram(() => true);
  const commands = descendantsOf(program);
  return blocks(
    '# Command line reference',
    generatedFrom('lib/cli/'),
    'In a project that has opsynth installed, run a command as `npx opsynth COMMAND`. With `--help`, each command\n' +
      'prints what this page says of it. `opsynth --version` prints the version.',
    listOf(commands),
    ...commands.map(sectionOf),
  );
}
