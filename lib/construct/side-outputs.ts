import type { Construct } from 'constructs';
import type { Files } from './owned-files';

/** A folder of files that are no manifests, such as a build context. cdk8s reads every YAML file in `dist/` as one. */
export interface SideOutput {
  /** A relative path starts at the folder that holds the App's `outdir`. It must lie outside `outdir`. */
  readonly directory: string;
  readonly files: () => Files;
}

const sideOutputs = new WeakMap<Construct, SideOutput[]>();

/** Has our App write the folder along with the manifests. */
export function addSideOutput(owner: Construct, output: SideOutput): void {
  sideOutputs.set(owner, [...sideOutputsOf(owner), output]);
}

export function sideOutputsOf(owner: Construct): readonly SideOutput[] {
  return sideOutputs.get(owner) ?? [];
}
