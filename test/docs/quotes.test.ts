import { codeBlocks, filesIn, readPage } from '../support/manual';

const sources = filesIn('lib', /\.(ts|sh|awk|lua)$/).flatMap((file) => readPage(file).split('\n'));
const code = sources.filter((line) => !/^\s*(\/\/|\/\*|\*|#\s)/.test(line));
const messages = [...readPage('docs/troubleshooting.md').matchAll(/^\| `(.*?)` \|/gm)].map(([, message]) => message);

// On the page, … stands for a name or a number.
test.each(messages)('the code still has the message "%s"', (message) => {
  const parts = message.split('…');
  expect(code.filter((line) => parts.every((part) => line.includes(part)))).not.toEqual([]);
});

test("the README's commands for running a store are the tutorial's, which are run", () => {
  const commandsOf = (markdown: string) =>
    codeBlocks(markdown).flatMap(({ language, code }) => (language === 'sh' ? code.trimEnd().split('\n') : []));
  const inReadme = commandsOf(readPage('README.md').split('## Run a store')[1]);
  const inTutorial = commandsOf(readPage('docs/tutorial.md')).filter((command) => command !== 'npm test');
  expect(inReadme.at(-1)).toContain('plan run deploy');
  expect(inReadme).toEqual(inTutorial.slice(0, inReadme.length));
});

test("opsynth init prints the tutorial's kubectl commands", () => {
  const printed = readPage('lib/cli/init-command.ts').match(/(?<=')kubectl .*(?=')/g) ?? [];
  expect(printed).toHaveLength(2);
  expect(readPage('docs/tutorial.md').split('\n')).toEqual(expect.arrayContaining(printed));
});
