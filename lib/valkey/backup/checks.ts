import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord, type JsonRecord } from '../../kubernetes/json';
import type { Problem } from '../../kubernetes/problem';
import {
  type Check,
  concealed,
  flag,
  fragment,
  matching,
  objectName,
  objectOf,
  satisfying,
  text,
  volumeSize,
  wholeNumber,
} from '../../props/checks';
import { storageClassName } from '../../store/props';
import { isTimeZone, tryFindScheduleFault } from '../../validate/kinds/workload/schedule';
import { imageReference } from '../checks/image';
import type { SharedValkeyProps } from '../props';
import type { ValkeyBackup } from './props';
import { providerWarnings } from './providers';

/** A CronJob's name may have 52 characters, and ends in `-backup`. */
const maxNameLength = 45;

const schedule: Check = (path, value) => {
  if (typeof value !== 'string') return [{ path, value, message: "use a schedule such as '0 3 * * *'" }];
  const fault = tryFindScheduleFault(value);
  return fault ? [{ path, value, message: `${fault.message}; ${fault.fix}` }] : [];
};

// A URL can hold a password.
const endpoint = concealed(
  satisfying(
    (value) => typeof value === 'string' && /^https?:\/\/[\w.:[\]-]+(\/[\w./-]*)?$/.test(value) && URL.canParse(value),
    "use a URL with no login or query in it, such as 'https://s3.example.com'",
  ),
);

const prefix = satisfying(
  (value) => typeof value === 'string' && /^[\w./=+@-]*$/.test(value) && !/(^|\/)\.\.?(\/|$)/.test(value),
  "use folders named with letters, digits and _ . = + @ -, such as 'backups/production'",
);

const bucket = objectOf(
  {
    bucket: matching(
      /^[a-z0-9][\w.-]{1,254}$/i,
      "use the bucket's name alone, such as 'backups'; folders go in prefix",
    ),
    prefix,
    endpoint,
    provider: matching(/^[A-Z][A-Za-z0-9]*$/, "use rclone's name for it, with its capitals, such as 'GCS' or 'Minio'"),
    region: matching(/^[\w-]+$/, "use a name such as 'eu-west-1'"),
    secretName: objectName,
    serviceAccountName: objectName,
    caSecretName: objectName,
    image: imageReference,
  },
  'bucket',
);

const shape = objectOf({
  size: volumeSize,
  storageClassName,
  claimName: objectName,
  s3: bucket,
  schedule,
  timeZone: satisfying((value) => typeof value === 'string' && isTimeZone(value), "use a name such as 'Europe/Paris'"),
  retention: wholeNumber(1),
  user: text,
  timeoutSeconds: wholeNumber(1, 7 * 24 * 3600),
  upgrade: objectOf({ approval: flag, minKeysPercent: wholeNumber(0, 100) }),
  resources: fragment,
  podTemplate: fragment,
});

function checkCombination(path: FieldPath, backup: JsonRecord): Problem[] {
  const problems: Problem[] = [];
  const stores = ['size', 'claimName', 's3'].filter((key) => backup[key] !== undefined);
  if (stores.length === 0) {
    problems.push({ path, message: "say where backups go: size (such as '1Gi') for a new claim, claimName or s3" });
  }
  if (stores.length > 1) problems.push({ path, message: `it has ${stores.join(' and ')}; keep one of them` });
  for (const [key, needed] of Object.entries({ storageClassName: 'size', timeZone: 'schedule' })) {
    if (backup[key] === undefined || backup[needed] !== undefined) continue;
    problems.push({
      path: [...path, key],
      value: backup[key],
      message: `it has no effect without ${needed}; remove it`,
    });
  }
  const { s3 } = backup;
  if (isRecord(s3) && (s3.secretName ?? s3.serviceAccountName) === undefined) {
    const message = 'name a Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or give serviceAccountName';
    problems.push({ path: [...path, 's3', 'secretName'], message });
  }
  return problems;
}

export const checkBackup: Check = (path, value) => {
  if (value === false) return [];
  if (isRecord(value)) return [...shape(path, value), ...checkCombination(path, value)];
  return [{ path, message: "use { size: '1Gi' }, { claimName }, { s3 } or false" }];
};

export function checkBackupName(name: string): Problem[] {
  const message = `with backup, use at most ${maxNameLength} characters`;
  return name.length > maxNameLength ? [{ path: ['name'], value: name, message }] : [];
}

function userWarnings({ users = [] }: Pick<SharedValkeyProps, 'users'>, { user }: ValkeyBackup): Problem[] {
  const given = users.find(({ name }) => name === 'default');
  if (user !== undefined || (given?.commands ?? given?.keys ?? given?.permissions) === undefined) return [];
  const message = "the Jobs log in as default, whose rights you have narrowed; name a user with '+@all ~*'";
  return [{ rule: 'valkey-backup-user', path: ['backup', 'user'], message }];
}

export function adviseOnBackup(props: Pick<SharedValkeyProps, 'users'>, backup: ValkeyBackup): Problem[] {
  return [...userWarnings(props, backup), ...providerWarnings(backup.s3)];
}
