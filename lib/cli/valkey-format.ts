import type { LastBackup } from '../cluster/valkey/last-backup';
import type { Member } from '../cluster/valkey/members';
import type { StoreStatus } from '../cluster/valkey/status';
import { oneLine } from '../validate/format';

function size(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))}${['B', 'Ki', 'Mi', 'Gi', 'Ti'][power]}`;
}

function age(time: string, now: number): string {
  const seconds = Math.max(0, Math.floor((now - Date.parse(time)) / 1000));
  const units = [
    ['d', 86400],
    ['h', 3600],
    ['min', 60],
  ] as const;
  const [unit, length] = units.find(([, each]) => seconds >= 2 * each) ?? ['s', 1];
  return `${Math.floor(seconds / length)} ${unit} ago, at ${time}`;
}

function lagOf({ role, lagBytes }: Member): string | undefined {
  if (role !== 'replica') return undefined;
  return lagBytes === undefined ? 'not in sync' : size(lagBytes);
}

function memoryOf({ usedMemoryBytes: used, maxMemoryBytes: limit }: Member): string | undefined {
  return used === undefined ? undefined : size(used) + (limit ? `/${size(limit)}` : '');
}

function tableOf(members: readonly Member[]): string[] {
  const columns: Record<string, (member: Member) => string | number | undefined> = {
    POD: ({ pod }) => pod,
    ROLE: ({ role }) => role,
    NODE: ({ node }) => node,
    VERSION: ({ version }) => version,
    MEMORY: memoryOf,
    KEYS: ({ keys }) => keys,
    LAG: lagOf,
    ...(members.some(({ slots }) => slots !== undefined) && { SLOTS: ({ slots }: Member) => slots }),
  };
  const cells = members.map((member) => Object.values(columns).map((cell) => oneLine(String(cell(member) ?? '-'))));
  const rows = [Object.keys(columns), ...cells];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = Object.keys(columns).map((_, column) => widthOf(column) + 2);
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('')
      .trimEnd(),
  );
}

function describeBackup(backup: LastBackup | undefined, now: number): string {
  if (!backup) return 'none, since the store has no backup prop';
  return backup.succeededAt ? age(backup.succeededAt, now) : 'none that Kubernetes still has a Job of';
}

export const statusFormats = {
  text({ members, backup, problems, unchecked }: StoreStatus, now: number): string {
    const isBackupKnown = backup !== undefined || unchecked.length === 0;
    return [
      ...tableOf(members),
      '',
      ...(isBackupKnown ? [`Last backup: ${describeBackup(backup, now)}.`] : []),
      ...problems.map((each) => `problem: ${oneLine(each)}`),
      ...unchecked.map((each) => `not checked: ${oneLine(each)}`),
      ...(problems.length + unchecked.length === 0
        ? ['All pods are ready, with their settings and passwords in force.']
        : []),
    ].join('\n');
  },
  json: (status: StoreStatus): string => JSON.stringify({ format: 'opsynth-valkey-status 1', ...status }, null, 2),
};
