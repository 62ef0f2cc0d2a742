/** Why a file, or one document of it, cannot be read. It never quotes a value, since that may be a secret. */
export interface ReadProblem {
  readonly file: string;
  /** From 1. Absent when the whole file is at fault. */
  readonly line?: number;
  readonly rule: 'syntax' | 'duplicate-key' | 'input-limit' | 'unreadable' | 'not-an-object';
  readonly message: string;
}

/** Every problem of the input, one on each line of the message. */
export class ReadError extends Error {
  constructor(readonly problems: readonly ReadProblem[]) {
    super(problems.map(({ file, line, message }) => `${file}${line ? `:${line}` : ''}: ${message}`).join('\n'));
    this.name = 'ReadError';
  }
}

/** A problem at a position in one document's text, before its file and line are known. */
export class DocumentError extends Error {
  constructor(
    readonly rule: ReadProblem['rule'],
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}
