import type { Problem } from '../../../kubernetes/problem';
import type { Container, Lifecycle, LifecycleHandler } from '../../../kubernetes/types';
import { checkHookAsServer, checkProbeAsServer, probeKinds } from '../../../pod/probe-rules';
import { checkProbePort } from '../../../pod/probes';
import type { Field } from '../field';
import { gated, gatedLater, needsGate } from '../gates';
import type { Rule } from '../rules';

/** A problem's message is "what is wrong; the fix", or the fix alone. */
function report(owner: Field, problems: readonly Problem[], severity: 'refuse' | 'warn', rule: Rule): void {
  for (const { path, value, message } of problems) {
    const [, wrong, fix = message] = /^(.*?); (.*)$/s.exec(message) ?? [];
    owner.below(path)[severity](rule, wrong ?? (value === undefined ? 'a value is required' : 'not allowed'), fix);
  }
}

export function checkContainerProbes(container: Field<Container>): void {
  for (const kind of probeKinds) {
    const probe = container.get(`${kind}Probe`);
    if (!probe.value || !container.value) continue;
    report(probe, checkProbeAsServer(probe.value, kind), 'refuse', 'invalid-probe');
    gatedLater(probe.get('httpGet'), 'H2CContainerProbe', 'protocol');
    gatedLater(probe.get('grpc'), 'GRPCContainerProbeTLS', 'mode');
    report(probe, checkProbePort(probe.value, container.value), 'warn', 'undeclared-port');
  }
}

function checkHook(hook: Field<LifecycleHandler>, graceSeconds: number): void {
  gatedLater(hook.get('httpGet'), 'H2CContainerProbe', 'protocol');
  const onlySleeps = hook.value?.sleep !== undefined && Object.keys(hook.value).length === 1;
  const sleep = (onlySleeps ? needsGate : gated)(hook.get('sleep'), 'PodLifecycleSleepAction');
  if (onlySleeps && !sleep.value) return;
  report(hook, checkHookAsServer({ ...hook.value, sleep: sleep.value }), 'refuse', 'invalid-probe');
  if (!sleep.value) return;
  const { seconds = 0 } = sleep.value;
  const least = hook.since(33) ? 0 : 1;
  if (seconds < least) sleep.get('seconds').refuse('out-of-range', 'out of range', `use ${least} or more`);
  else if (seconds > graceSeconds) {
    const message = `longer than the pod's grace period of ${graceSeconds} seconds`;
    sleep.get('seconds').refuse('out-of-range', message, 'shorten it, or raise terminationGracePeriodSeconds');
  }
}

export function checkLifecycle(lifecycle: Field<Lifecycle>, graceSeconds: number): void {
  lifecycle.with('postStart', (hook) => checkHook(hook, graceSeconds));
  lifecycle.with('preStop', (hook) => checkHook(hook, graceSeconds));
  gated(lifecycle.get('stopSignal'), 'ContainerStopSignals');
}
