import { Construct } from 'constructs';
import { valueAt } from '../kubernetes/field-path';
import { isRecord, own } from '../kubernetes/json';
import { dataKey, dnsSubdomain, type NameFormat } from '../kubernetes/names';
import { anything, type Check, flag, listOf, named, objectOf, oneOf, someOf, wholeNumber } from '../props/checks';
import { checkOneOf, checkText } from '../props/value-checks';
import { checkObject } from './check-props';

// The shape of plans, tasks and health checks. What they refer to is checked once the app is whole.

/** Of plans, phases, steps and tasks, which appear on command lines and in the state. */
export const partName: NameFormat = {
  test: (name) => /^[A-Za-z0-9][-\w.]{0,62}$/.test(name),
  description: 'at most 63 letters, digits, dashes, underscores and dots, starting with a letter or digit',
};

function shape(required: Readonly<Record<string, Check>>, optional: Readonly<Record<string, Check>> = {}): Check {
  const check = objectOf({ ...required, ...optional }, ...Object.keys(required));
  return (path, value) => check(path, value ?? null);
}

const name = named(partName);
const strategy = oneOf('serial', 'parallel');
const step = shape({ name, tasks: someOf(checkText) }, { timeoutSeconds: wholeNumber(1) });
const phase = shape({ name, steps: listOf(step) }, { strategy, approval: flag });

export const checkPlanShape = shape({ phases: someOf(phase) }, { strategy, description: checkText });

const objects: Check = (path, value) => (Construct.isConstruct(value) ? [] : checkObject(path, value));
const resources = listOf(objects);
const pipedFile = shape(
  { path: checkText, kind: oneOf('Secret', 'ConfigMap'), name: named(dnsSubdomain) },
  { key: named(dataKey), format: oneOf('file', 'env') },
);
const bundle: Check = (path, value) =>
  Construct.isConstruct(value) ? [] : [{ path, message: 'use an OperatorBundle' }];

const taskShapes: Readonly<Record<string, Check>> = {
  apply: shape({ kind: anything, resources }),
  delete: shape({ kind: anything, resources }),
  toggle: shape({ kind: anything, parameter: checkText, resources }),
  pipe: shape({ kind: anything, pod: objects, files: someOf(pipedFile) }),
  plan: shape({ kind: anything, bundle }, { plan: name }),
  dummy: shape({ kind: anything, outcome: oneOf('succeed', 'fail', 'wait') }, { message: checkText }),
};

export const checkTaskShape: Check = (path, task) => {
  const kind = isRecord(task) ? task.kind : undefined;
  return (
    own(taskShapes, String(kind))?.(path, task) ?? checkOneOf([...path, 'kind'], kind ?? null, Object.keys(taskShapes))
  );
};

export const checkParameterShape = shape(
  {},
  {
    type: anything,
    description: anything,
    default: anything,
    enum: anything,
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
const conditionTest = shape({ condition: checkText }, { status: oneOf('True', 'False') });
const fieldTest = shape({ field: fieldPath, equals: scalar });
const healthTest: Check = (path, value) =>
  (valueAt(value, ['field']) === undefined ? conditionTest : fieldTest)(path, value);

export const checkHealthShape = shape(
  { apiVersion: checkText, kind: checkText, ready: someOf(healthTest) },
  { failed: listOf(healthTest) },
);
