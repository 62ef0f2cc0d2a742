/** What `opsynth explain` and docs/rules.md say of one rule. The texts are whole sentences, with code in backticks. */
export interface RuleEntry {
  /** The usual one. `details` has the exceptions. */
  readonly severity: 'error' | 'warning';
  /** One sentence, which also stands in the list of rules. */
  readonly meaning: string;
  /** Examples, exceptions and limits. */
  readonly details?: string;
  readonly why: string;
  readonly fix: string;
  /** Takes the place of what its group says. */
  readonly suppression?: string;
}

export interface RuleGroup {
  readonly title: string;
  /** What holds for all its rules. */
  readonly about: string;
  /** What its findings are about, which decides how they are suppressed. */
  readonly subject: 'object' | 'construct' | 'change';
  readonly rules: Readonly<Record<string, RuleEntry>>;
}
