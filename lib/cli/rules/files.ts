import type { RuleGroup } from './entry';

const unread =
  'You cannot suppress it. If the file is not meant to be a manifest, leave it out of the paths that you give.';

export const files: RuleGroup = {
  title: 'Files',
  about:
    'Files of YAML and JSON are read as kubectl reads them. These findings name the file and, where there is one, the line.',
  subject: 'object',
  rules: {
    syntax: {
      severity: 'error',
      meaning: 'A file is not valid YAML or JSON.',
      details:
        'Text after `...` with no `---` counts too, because kubectl would pass over it. The finding never quotes a value, since that may be a secret.',
      why: 'The objects in that document cannot be checked or applied.',
      fix: 'Look at the named line and the one before it for wrong indentation, a tab or an open quote. Render a template before you check it.',
      suppression: unread,
    },
    'duplicate-key': {
      severity: 'error',
      meaning: 'A key stands twice in one mapping.',
      details: 'In what a Helm chart renders for `fromHelmChart`, it is a warning.',
      why: 'kubectl keeps only the last value, so the first is lost without a word.',
      fix: 'Merge the two entries, or remove one. If they belong to two objects, put `---` between them.',
      suppression:
        "You cannot suppress it in a file. For a Helm chart, call `suppressFindings(bundle, 'duplicate-key')`.",
    },
    'not-an-object': {
      severity: 'error',
      meaning: 'A document has no `apiVersion` or no `kind`.',
      why: 'It is not a Kubernetes object, so it cannot be applied.',
      fix: 'Add both fields as text. A patch is not a whole object, so check the output of `kustomize build` instead of its sources.',
      suppression: unread,
    },
    unreadable: {
      severity: 'error',
      meaning: 'A file or a folder is missing, or cannot be opened.',
      why: 'Its objects are not checked, so the run cannot vouch for them.',
      fix: 'Check the path and its permissions, and where it leads if it is a link.',
      suppression: unread,
    },
    'input-limit': {
      severity: 'error',
      meaning: 'The input is larger or more deeply nested than opsynth reads.',
      details:
        'There are limits on the size of a file and of a document, on nesting, and on what aliases add. The message gives the one that was passed.',
      why: "The limits keep a broken file from using up the machine's memory. What lies past them is not checked.",
      fix: 'Split a large List into documents, and a large file into several. In a program, look for an object that holds itself.',
      suppression: unread,
    },
  },
};
