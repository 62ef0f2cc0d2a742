/** A wrong key as a problem's path has it. What follows its first word may be a password, and is left out. */
export function shownKey(key: string): string {
  return key.replace(/(?<=\S)[\s=:][^]*/, ' …');
}
