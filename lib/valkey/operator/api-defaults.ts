import { isRecord } from '../../kubernetes/json';
import { nanosPerUnit, parseQuantity } from '../../kubernetes/quantity';
import type { Container, EnvVar, LifecycleHandler, Probe, Quantity } from '../../kubernetes/types';
import { splitImage } from '../../kubernetes/image';

const binarySuffixes = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const decimalSuffixes = ['m', '', 'k', 'M', 'G', 'T', 'P', 'E'];

/** As the server stores it: `0.5` is `500m`, and `1024Mi` is `1Gi`. */
export function storedQuantity(quantity: Quantity): Quantity {
  const nanos = parseQuantity(quantity);
  if (nanos === undefined || nanos < 0n) return quantity;
  if (nanos === 0n) return '0';
  const isBinary = String(quantity).endsWith('i') && nanos % nanosPerUnit === 0n && nanos >= 1024n * nanosPerUnit;
  const [step, suffixes] = isBinary ? [1024n, binarySuffixes] : [1000n, decimalSuffixes];
  let amount = isBinary ? nanos / nanosPerUnit : (nanos + 999_999n) / 1_000_000n;
  let index = 0;
  for (; amount % step === 0n && index < suffixes.length - 1; index++) amount /= step;
  const hasExponent = typeof quantity === 'string' && /e[+-]?\d/i.test(quantity) && index !== 1;
  return `${amount}${hasExponent ? `e${3 * index - 3}` : (suffixes[index] ?? '')}`;
}

function storedAmounts(amounts: Readonly<Record<string, Quantity>> | undefined): typeof amounts {
  if (!isRecord(amounts)) return amounts;
  return Object.fromEntries(Object.entries(amounts).map(([name, amount]) => [name, storedQuantity(amount)]));
}

function withHttpDefaults<T extends Probe | LifecycleHandler>(handler: T | undefined): T | undefined {
  return handler?.httpGet ? { ...handler, httpGet: { path: '/', scheme: 'HTTP', ...handler.httpGet } } : handler;
}

function storedProbe(probe: Probe | undefined): Probe | undefined {
  return (
    probe && {
      timeoutSeconds: 1,
      periodSeconds: 10,
      successThreshold: 1,
      failureThreshold: 3,
      ...withHttpDefaults(probe),
      grpc: probe.grpc && { service: '', ...probe.grpc },
    }
  );
}

function storedVariable(variable: EnvVar): EnvVar {
  if (!variable.valueFrom) return variable;
  const { fieldRef, resourceFieldRef, fileKeyRef } = variable.valueFrom;
  const valueFrom = {
    ...variable.valueFrom,
    fieldRef: fieldRef && { apiVersion: 'v1', ...fieldRef },
    fileKeyRef: fileKeyRef && { optional: false, ...fileKeyRef },
    resourceFieldRef: resourceFieldRef && {
      ...resourceFieldRef,
      divisor: storedQuantity(resourceFieldRef.divisor ?? 0),
    },
  };
  return { ...variable, valueFrom };
}

/** A container with the defaults that the operator and the API server fill in. */
export function withApiDefaults(container: Container): Container {
  const { image = '', resources = {}, lifecycle } = container;
  const { tag = String(image).includes('@') ? '' : 'latest' } = splitImage(String(image));
  return {
    ...container,
    imagePullPolicy: container.imagePullPolicy ?? (tag === 'latest' ? 'Always' : 'IfNotPresent'),
    terminationMessagePath: container.terminationMessagePath ?? '/dev/termination-log',
    terminationMessagePolicy: container.terminationMessagePolicy ?? 'File',
    ports: container.ports?.map((port) => ({ ...port, protocol: port.protocol ?? 'TCP' })),
    env: container.env?.map(storedVariable),
    resources: { ...resources, limits: storedAmounts(resources.limits), requests: storedAmounts(resources.requests) },
    startupProbe: storedProbe(container.startupProbe),
    livenessProbe: storedProbe(container.livenessProbe),
    readinessProbe: storedProbe(container.readinessProbe),
    lifecycle: lifecycle && {
      ...lifecycle,
      postStart: withHttpDefaults(lifecycle.postStart),
      preStop: withHttpDefaults(lifecycle.preStop),
    },
  };
}
