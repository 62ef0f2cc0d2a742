import type { Field } from './field';

/** For fields that the server takes as they are, and checks only in the objects that a controller makes from them. */
export function late<T>(field: Field<T>, made: 'pod' | 'job' | 'claim'): Field<T> {
  const prefix = `the ${made === 'job' ? 'Job' : made}s made from this will be refused: `;
  return field.reportingTo((reporter) => ({
    kubernetesVersion: reporter.kubernetesVersion,
    passed: reporter.passed,
    warning: (report) => reporter.warning(report),
    error: (report) =>
      reporter.error(
        report.rule.startsWith('late-')
          ? report
          : { ...report, rule: `late-${made}`, message: prefix + report.message },
      ),
  }));
}
