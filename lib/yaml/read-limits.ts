/** What the readers refuse to go past. The help of `opsynth validate` states these. */
export const readLimits = {
  /** Of one file, or of standard input. */
  fileBytes: 256 * 1024 * 1024,
  /** Of one document. The API server takes 3 MiB for an object, but a List holds many. */
  documentCharacters: 32 * 1024 * 1024,
  /** Words and marks in one YAML document. The parser needs several hundred bytes for each. */
  documentTokens: 4_000_000,
  /** Mappings and lists inside each other, aliases followed. */
  depth: 200,
  /** Values that aliases may add to one file. */
  aliasedValues: 2_000_000,
  /** Text that aliases may add to one file. */
  aliasedCharacters: 256 * 1024 * 1024,
} as const;

/** `32 MiB` */
export function formatMebibytes(bytes: number): string {
  return `${bytes / 1024 / 1024} MiB`;
}
