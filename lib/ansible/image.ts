import type { FieldPath } from '../kubernetes/field-path';
import type { Problem } from '../kubernetes/problem';

const host = String.raw`(?:[A-Za-z0-9][-A-Za-z0-9.]*|\[[0-9A-Fa-f:]+\])(?::\d+)?`;
const component = String.raw`[a-z0-9]+(?:(?:\.|__?|-+)[a-z0-9]+)*`;
const reference = new RegExp(
  String.raw`^(?:${host}/)?${component}(?:/${component})*(?::\w[-\w.]{0,127})?(?:@[a-z0-9]+:[0-9a-f]{32,})?$`,
);
const longestReference = 512;

// What scaffolds and manuals leave for the reader to replace.
const placeholderPart =
  /^(placeholder|tbd|fixme|x{3,}|change[-_]?me|replace[-_]?(me|image|tag)|your[-_]?(image|registry|repo|org|user|tag)\w*)$/i;
const placeholderImage = /^(controller|image|img)(:latest|:tag)?$|(^|:)todo$/i;

/** A mistake if the value is no image reference, or only stands in for one. */
export function checkImage(path: FieldPath, value: unknown): Problem[] {
  if (value === undefined) return [];
  const fix = 'name an image that you have built and pushed, as registry/repository:tag';
  if (typeof value !== 'string' || value.length > longestReference) return [{ path, value, message: fix }];
  if (
    /[<>{}$]/.test(value) ||
    placeholderImage.test(value) ||
    value.split(/[/:.]/).some((part) => placeholderPart.test(part))
  ) {
    return [{ path, value, message: `that is a placeholder; ${fix}` }];
  }
  return reference.test(value) ? [] : [{ path, value, message: `that is no image reference; ${fix}` }];
}
