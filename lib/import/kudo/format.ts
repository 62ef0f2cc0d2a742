import type { PipedFile } from '../../plan/model';

// What the reader and the writer of KUDO packages agree on.

/** KUDO ignores this key. Under it, an exported package keeps what KUDO's format has no place for. */
export const extensionKey = 'opsynth';

export const extensionFormat = 1;

export const packageApiVersion = 'kudo.dev/v1beta1';

/** One file of a `Pipe` task. */
export interface PipeEntry extends Omit<PipedFile, 'name'> {
  /** What templates call it, under `.Pipes`. */
  readonly handle: string;
  /** Only an exported package names the object itself. */
  readonly name?: string;
}
