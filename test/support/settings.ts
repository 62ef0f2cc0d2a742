/**
 * `describe` for tests that need something from outside the repository. Without one of the settings, the tests are
 * skipped and the reason is printed.
 */
export function describeWith(settings: string[], title: string, body: () => void) {
  const missing = settings.filter((name) => !process.env[name]);
  if (missing.length === 0) return describe(title, body);
  process.stderr.write(`skipped "${title}": set ${missing.join(' and ')}\n`);
  // The body may read the setting, so it is not run even to list its tests.
  describe(title, () => test.skip(`needs ${missing.join(' and ')}`, body));
}

/** A setting that `describeWith` has asked for. */
export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set`);
  return value;
}
