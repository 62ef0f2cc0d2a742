import { isRecord, itemsOf, recordOf } from '../kubernetes/json';
import { annotate, type KubernetesObject } from '../kubernetes/object';
import { holdsProbeScript, noSubstitution, substitutionKey } from '../pod/substitution';
import { ifRecord } from './loose';

/** Keeps Flux out of the probes' scripts. The operator would copy the annotation to the pods, and so roll them. */
export function withoutSubstitution(resource: KubernetesObject): KubernetesObject {
  const { annotations = {} } = recordOf(resource.metadata);
  const spec = recordOf(resource.spec);
  const { ignoreAnnotations = [] } = recordOf(spec.kubernetesConfig);
  // Values of a wrong type stay as they are, to be reported.
  if (!isRecord(annotations) || !Array.isArray(ignoreAnnotations)) return resource;
  if (substitutionKey in annotations || !holdsProbeScript(spec)) return resource;
  const kubernetesConfig = ifRecord(spec.kubernetesConfig, (given) => ({
    ...given,
    ignoreAnnotations: [...itemsOf(ignoreAnnotations), substitutionKey],
  }));
  return annotate({ ...resource, spec: { ...spec, kubernetesConfig } }, noSubstitution);
}
