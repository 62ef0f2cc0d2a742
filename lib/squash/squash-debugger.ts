import type { Construct } from 'constructs';
import { attachOperator, type PreparedOperator, soundFiles } from '../ansible/prepare';
import { identityFor } from '../bundle/check-props';
import { refuseCall } from '../compile/report';
import { platformOf } from '../compile/target';
import { declareOrigins, reportProblems } from '../construct/declare';
import { writeOwnedFiles } from '../construct/owned-files';
import { OperatorBundle } from '../import/operator-bundle';
import { podOrigins } from '../props/origins';
import { contentsOf } from './modes';
import type { SquashDebuggerProps } from './props';

/**
 * Debugging of running pods: through ephemeral containers by default, or by Squash with or without its operator.
 *
 * The modes `direct` and `operator` give a Deployment and a Service `<name>-server`, and a DaemonSet `<name>-client`.
 * Squash's client (v0.2.1) speaks only CRI v1alpha1, which Kubernetes 1.10 replaced, so it cannot attach on a current
 * runtime. Whoever reaches the server can ask for a debugger. The client needs a namespace at the `privileged` Pod
 * Security level, which `createNamespace` sets.
 *
 * In operator mode, build `generated/<name>/` and push it as `image`. A `Squash` resource may set `spec.server.image`,
 * `spec.client.image` and `spec.criSocket`. A change to any other prop of the server or the client needs a new image.
 */
export class SquashDebugger extends OperatorBundle {
  readonly #operator?: PreparedOperator;

  constructor(scope: Construct, id: string, givenProps?: SquashDebuggerProps) {
    const props = givenProps ?? {};
    const { name, namespace } = identityFor(scope, id, props);
    const contents = contentsOf(props, name, namespace, platformOf(scope));
    super(scope, id, contents.bundleProps);
    reportProblems(this, contents.problems);
    declareOrigins(this, props, { ...podOrigins('server', 'server.'), ...podOrigins('client', 'client.') });
    for (const object of contents.objects ?? []) this.addObject(object);
    this.#operator = contents.operator;
    if (contents.operator) attachOperator(this, contents.operator);
    if (props.mode === 'direct' || props.mode === 'operator') {
      reportProblems(this, [
        {
          rule: 'squash-cri-version',
          path: ['mode'],
          value: props.mode,
          message:
            "Squash's client speaks a CRI version that current runtimes no longer serve, so it will run privileged " +
            "and never attach; use mode 'ephemeral'",
        },
      ]);
    }
  }

  /** In operator mode, the text of each file of the operator's build context, by its path. */
  buildContextFiles(): ReadonlyMap<string, string> {
    if (!this.#operator) refuseCall(this.node.path, "only mode 'operator' has a build context");
    return soundFiles(this, this.#operator);
  }

  /** Writes the build context now. opsynth's App does so by itself; cdk8s's own App and Pulumi do not. */
  writeBuildContext(directory: string): void {
    writeOwnedFiles(directory, this.buildContextFiles());
  }
}
