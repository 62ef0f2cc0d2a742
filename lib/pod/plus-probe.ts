import { copyJson, isRecord, type JsonRecord } from '../kubernetes/json';
import type { Probe } from '../kubernetes/types';

interface ConvertibleProbe {
  /** cdk8s-plus has no public way to read a Probe. */
  _toKube(container: { portNumber?: number }): JsonRecord;
}

export function isPlusProbe(value: unknown): value is ConvertibleProbe {
  return isRecord(value) && typeof value._toKube === 'function';
}

/** A cdk8s-plus Probe as plain data. One that names no port gets the first of `ports`, as it would in cdk8s-plus. */
export function fromPlusProbe(probe: ConvertibleProbe, ports: unknown): Probe {
  const first: unknown = Array.isArray(ports) ? ports[0] : undefined;
  const plain = copyJson(probe._toKube({ portNumber: isRecord(first) ? Number(first.containerPort) : undefined }));
  for (const handler of ['httpGet', 'tcpSocket']) {
    const action = plain[handler];
    if (isRecord(action) && isRecord(action.port)) action.port = action.port.value;
  }
  return plain;
}
