interface Column {
  readonly title: string;
  readonly min: number;
  readonly max: number;
  /** The names of the values from `min` on. */
  readonly names?: readonly string[];
}

const columns: readonly Column[] = [
  { title: 'minute', min: 0, max: 59 },
  { title: 'hour', min: 0, max: 23 },
  { title: 'day of the month', min: 1, max: 31 },
  {
    title: 'month',
    min: 1,
    max: 12,
    names: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
  },
  { title: 'day of the week', min: 0, max: 6, names: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] },
];

const shorthand =
  /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every [-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+))$/;

function numberOf(text: string, column?: Column): number {
  const position = column?.names?.indexOf(text.toLowerCase()) ?? -1;
  if (column && position >= 0) return column.min + position;
  return /^\+?\d+$/.test(text) ? Number(text) : NaN;
}

function isRange(text: string, column: Column): boolean {
  const [range = '', step = '1', ...moreSteps] = text.split('/');
  if (moreSteps.length > 0 || !(numberOf(step) > 0)) return false;
  const [from = '', to = from, ...moreBounds] = range.split('-');
  if (from === '*' || from === '?') return true;
  const [first, last] = [numberOf(from, column), numberOf(to, column)];
  return moreBounds.length === 0 && column.min <= first && first <= last && last <= column.max;
}

/** What is wrong with a CronJob's schedule, if anything. */
export function tryFindScheduleFault(schedule: string): { message: string; fix: string } | undefined {
  if (schedule.includes('TZ')) return { message: 'a schedule cannot name a time zone', fix: 'use timeZone' };
  if (schedule.startsWith('@')) {
    if (shorthand.test(schedule)) return undefined;
    return {
      message: 'not a known shorthand',
      fix: 'use @hourly, @daily, @weekly, @monthly, @yearly, or such as @every 90m',
    };
  }
  const fields = schedule.split(/\s+/).filter(Boolean);
  if (fields.length !== columns.length) {
    return {
      message: `has ${fields.length} fields`,
      fix: 'use five: minute, hour, day of the month, month and day of the week',
    };
  }
  for (const [index, column] of columns.entries()) {
    const wrong = fields[index]?.split(',').find((range) => range !== '' && !isRange(range, column));
    if (wrong === undefined) continue;
    return {
      message: `${wrong} is not a valid ${column.title}`,
      fix: `use ${column.min} to ${column.max}, *, a range or a step`,
    };
  }
  return undefined;
}

// Intl knows other three-letter names, such as PST, which the time zone database lacks.
const shortZones = ['CET', 'EET', 'EST', 'GMT', 'HST', 'MET', 'MST', 'PRC', 'ROC', 'ROK', 'UCT', 'UTC', 'WET'];

// The database has one name that Intl lacks.
const knownZones = new Set(['Factory']);

/** Whether the IANA database has this name. Intl ignores case, and the server does not. */
export function isTimeZone(name: string): boolean {
  if (knownZones.has(name)) return true;
  if (name.length === 3) return shortZones.includes(name);
  if (!name.split('/').every((part) => /^[A-Z][-+\w]*$/.test(part))) return false;
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions();
    if (timeZone !== name && timeZone.toLowerCase() === name.toLowerCase()) return false;
  } catch {
    return false;
  }
  knownZones.add(name);
  return true;
}
