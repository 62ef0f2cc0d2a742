/** The version in the tag of an image that is named after one of these products. Other images may count anything. */
export function tryImageVersion(image: unknown, product: RegExp): { major: number; minor?: number } | undefined {
  const [, name = '', major, minor] = /([^/:@]+):v?(\d+)(?:\.(\d+))?(?:[.-][^/@]*)?(?:@.*)?$/.exec(String(image)) ?? [];
  return product.test(name) ? { major: Number(major), minor: minor === undefined ? minor : Number(minor) } : undefined;
}
