/** Standard base64 with padding, as Go reads it: line breaks do not count. */
export function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(joined.replace(/==?$/, ''));
}

/** `2024-02-29`, and a day that exists. */
export function isDate(text: string): boolean {
  const [, year, month = 0, day = 0] = (/^(\d{4})-(\d\d)-(\d\d)$/.exec(text) ?? []).map(Number);
  if (year === undefined) return false;
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  return day >= 1 && day <= ([31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0);
}

const time = /^(.{10})T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

/** RFC 3339 as Go reads it. A MicroTime has exactly six digits after the seconds. */
export function isTime(text: string, micro = false): boolean {
  const [, date, fraction = ''] = time.exec(text) ?? [];
  return date !== undefined && isDate(date) && (!micro || fraction.length === 7);
}
