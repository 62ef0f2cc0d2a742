import { splitImage } from '../../kubernetes/image';
import { type Check, matching } from '../../props/checks';

export const imageReference = matching(/^\S+$/, "use an image such as 'valkey/valkey:9.1.2'");

/** Only images named after Valkey or Redis are judged: the tag of any other may count something else. */
export const checkServerImage: Check = (path, value) => {
  if (typeof value !== 'string' || imageReference(path, value).length > 0) return imageReference(path, value);
  const { repository, tag = '' } = splitImage(value);
  const isOldValkey = /(^|\/)valkey(-bundle)?$/.test(repository) && /^v?[78]($|[.-])/.test(tag);
  if (!isOldValkey && !/(^|\/)redis$/.test(repository)) return [];
  return [{ path, value, message: 'handing over on shutdown and moving slots need Valkey 9.0 or later' }];
};
