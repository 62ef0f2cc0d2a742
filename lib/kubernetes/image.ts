/** The repository, and the tag unless the image has none. */
export function splitImage(image: string): { repository: string; tag?: string } {
  const [name = ''] = image.split('@');
  const colon = name.lastIndexOf(':');
  if (colon <= name.lastIndexOf('/')) return { repository: name };
  return { repository: name.slice(0, colon), tag: name.slice(colon + 1) };
}
