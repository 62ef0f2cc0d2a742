// Blocks of a pull request's comment. Each starts with a blank line, and is left out if it would be empty.

/** Names and messages come from files, so none of them may become markup or a mention. */
function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~$]/g, '\\$&').replace(/[@#]/g, '$&&#8203;');
}

export function markdownTable(heads: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const lines = [heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.map(escaped).join(' | ')} |`);
  return rows.length > 0 ? ['', ...lines] : [];
}

/** No line may start with a backtick, which could close the fence. */
export function markdownDetails(title: string, lines: readonly string[], language = ''): string[] {
  if (lines.length === 0) return [];
  return ['', `<details><summary>${title}</summary>`, '', `\`\`\`${language}`, ...lines, '```', '', '</details>'];
}
