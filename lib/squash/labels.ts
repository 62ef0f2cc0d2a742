/** The labels of one part of an installation. Selectors use all three. */
export function labelsOf(instance: string, component: string): Record<string, string> {
  return {
    'app.kubernetes.io/name': 'squash',
    'app.kubernetes.io/instance': instance,
    'app.kubernetes.io/component': component,
  };
}
