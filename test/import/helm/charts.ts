import { temporaryFolder } from '../../support/temporary';

/** A chart whose templates are these objects or texts. */
export function chartWith(templates: (object | string)[], files: Record<string, string> = {}) {
  const texts = templates.map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
  return temporaryFolder({
    'Chart.yaml': 'apiVersion: v2\nname: larder\nversion: 1.2.3\nappVersion: "4.5"\n',
    ...Object.fromEntries(texts.map((text, index) => [`templates/${index}.yaml`, `${text}\n`])),
    ...files,
  });
}

export function hook(object, events: string, { weight = undefined, policy = undefined } = {}) {
  const annotations = { 'helm.sh/hook': events, 'helm.sh/hook-weight': weight, 'helm.sh/hook-delete-policy': policy };
  return { ...object, metadata: { ...object.metadata, annotations } };
}
