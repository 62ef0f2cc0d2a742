import { Construct } from 'constructs';
import { valueAt } from '../kubernetes/field-path';
import { own, recordOf } from '../kubernetes/json';
import { dataKey, dnsSubdomain, type NameFormat } from '../kubernetes/names';
import { parameterTypes } from '../plan/parameters';
import {
  anything,
  type Check,
  type Fields,
  filledText,
  flag,
  kubernetesObject,
  listOf,
  named,
  objectOf,
  oneOf,
  passedOn,
  satisfying,
  someOf,
  wholeNumber,
} from '../props/checks';

// The shape of plans, tasks and health checks. What they refer to is checked once the app is whole.

/** Of plans, phases, steps and tasks, which appear on command lines and in the state. */
export const partName: NameFormat = {
  test: (name) => /^[A-Za-z0-9][-\w.]{0,62}$/.test(name),
  description: 'at most 63 letters, digits, dashes, underscores and dots, starting with a letter or digit',
};

function shape(required: Fields, optional: Fields = {}): Check {
  const check = objectOf({ ...required, ...optional }, ...Object.keys(required));
  return (path, value) => check(path, value ?? null);
}

const name = named(partName);
export const strategy = oneOf('serial', 'parallel');
const step = shape({ name, tasks: someOf(filledText) }, { timeoutSeconds: wholeNumber(1) });
const phase = shape({ name, steps: listOf(step) }, { strategy, approval: flag });

export const checkPlanShape = shape(
  { phases: someOf(phase) },
  { strategy, description: filledText, resume: flag, once: flag },
);

const objects: Check = (path, value) => (Construct.isConstruct(value) ? [] : kubernetesObject(path, value));
const pipedFile = shape(
  { path: filledText, kind: oneOf('Secret', 'ConfigMap'), name: named(dnsSubdomain) },
  { key: named(dataKey), format: oneOf('file', 'env') },
);
const bundle: Check = (path, value) =>
  Construct.isConstruct(value) ? [] : [{ path, message: 'use an OperatorBundle' }];

/** Props name objects and bundles by their constructs, and a plan file by text. */
export function taskShapeOf(objects: Check, bundle: Check): Check {
  const resources = listOf(objects);
  const shapes: Fields = {
    apply: shape({ kind: anything, resources }),
    delete: shape({ kind: anything, resources }),
    toggle: shape({ kind: anything, parameter: filledText, resources }),
    pipe: shape({ kind: anything, pod: objects, files: someOf(pipedFile) }),
    plan: shape({ kind: anything, bundle }, { plan: name }),
    dummy: shape({ kind: anything, outcome: oneOf('succeed', 'fail', 'wait') }, { message: filledText }),
  };
  return (path, task) => {
    const { kind = null } = recordOf(task);
    return own(shapes, String(kind))?.(path, task) ?? oneOf(...Object.keys(shapes))([...path, 'kind'], kind);
  };
}

export const checkTaskShape = taskShapeOf(objects, bundle);

export const checkParameterShape = shape(
  {},
  {
    ...passedOn(['description', 'default']),
    type: oneOf(...parameterTypes),
    enum: satisfying(Array.isArray, 'use a list of values'),
    required: flag,
    immutable: flag,
    runTime: flag,
    trigger: name,
  },
);

const fieldPath = named({
  test: (text) => /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/.test(text),
  description: "a dotted path of plain keys, such as 'status.phase'",
});
const scalar: Check = (path, value) =>
  typeof value === 'object' ? [{ path, value, message: 'use text, a number or a boolean' }] : [];
const conditionTest = shape({ condition: filledText }, { status: oneOf('True', 'False') });
const fieldTest = shape({ field: fieldPath, equals: scalar });
const healthTest: Check = (path, value) =>
  (valueAt(value, ['field']) === undefined ? conditionTest : fieldTest)(path, value);

export const healthFields = { ready: someOf(healthTest), failed: listOf(healthTest) } satisfies Fields;

export const checkHealthShape = shape(
  { apiVersion: filledText, kind: filledText, ready: healthFields.ready },
  { failed: healthFields.failed },
);
