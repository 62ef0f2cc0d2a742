/** The name of an object, or anything that has one, such as a cdk8s-plus Secret or ServiceAccount. */
export type NameOrResource = string | { readonly name: string };

/** Anything else comes back as it was given, for the caller's check of the name to report. */
export function nameOf(reference: NameOrResource): string;
export function nameOf(reference: NameOrResource | undefined): string | undefined;
export function nameOf(reference: NameOrResource | undefined): string | undefined {
  return typeof reference === 'object' && typeof reference?.name === 'string' ? reference.name : (reference as string);
}
