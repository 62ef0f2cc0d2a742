import type { Command } from 'commander';
import { checkImage } from '../ansible/image';
import { type DebugOptions, debugPod, type DebugReporter } from '../cluster/debug/session';
import { dnsLabel, dnsSubdomain } from '../kubernetes/names';
import { named } from '../props/checks';
import { numberFrom, passing } from './arguments';
import { debugHelp } from './help/debug';
import { stopSignal } from './plan-terminal';

// Only the launch settings go to standard output, so that they can be piped into a file.
const reporter: DebugReporter = {
  progress: (message) => console.error(message),
  warn: (message) => console.error(`warning: ${message}`),
  ready({ editor, command }) {
    console.error('For "configurations" in .vscode/launch.json:');
    console.log(JSON.stringify(editor, null, 2));
    if (command) console.error(`From a terminal: ${command}`);
  },
};

export function configure(command: Command): void {
  command
    .argument('<pod>', 'the pod, as NAME or pod/NAME', (text) =>
      passing(named(dnsSubdomain))(text.replace(/^pods?\//, '')),
    )
    .option('-n, --namespace <name>', "the pod's namespace (default: the context's)", passing(named(dnsLabel)))
    .option('-c, --container <name>', "the container (default: the pod's default, or its first)")
    .option('-p, --profile <name>', 'dlv, gdb, node, java, debugpy, or one that the SquashDebugger adds', 'dlv')
    .option('--process <pid-or-name>', 'the process (default: the only one that is no shell or init)')
    .option('--image <image>', "an image with sh and the debugger (default: the profile's)", passing(checkImage))
    .option('--same-user', "attach as the program's user with no capabilities, rather than as root")
    .option('--port <number>', "the port on 127.0.0.1, or 0 for any (default: the profile's)", numberFrom(0, 65535))
    .option('--from <name>', 'the SquashDebugger whose profiles to use, if there are several', passing(named(dnsLabel)))
    .option('--timeout <seconds>', 'how long the debug container may take to start', numberFrom(1, 3600), 120)
    .option('--kubeconfig <file>', 'the kubeconfig (default: as kubectl)')
    .option('--context <name>', 'the context (default: the current one)')
    .addHelpText('after', debugHelp)
    .action((pod: string, options: DebugOptions) => debugPod(pod, options, reporter, stopSignal(45)));
}
