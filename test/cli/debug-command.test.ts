import { Command } from 'commander';
import { configure } from '../../lib/cli/debug-command';

test.each([
  [[], "missing required argument 'pod'"],
  [['deployment/api'], 'lower-case letters'],
  [['api', '--port', '70000'], 'from 0 to 65535'],
  [['api', '--timeout', '1m'], 'from 1 to 3600'],
  [['api', '--image', '<image>'], 'placeholder'],
  [['api', '-n', 'a/b'], 'lower-case letters'],
])('debug %j is a wrong call', (args, message) => {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  configure(command);
  command.action(() => undefined);
  expect(() => command.parse(args, { from: 'user' })).toThrow(message);
});
