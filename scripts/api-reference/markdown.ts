/** The anchor that GitHub gives a heading. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

export const code = (text: string): string => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``);

export const link = (label: string, heading: string = label): string => `[${label}](#${anchorOf(heading)})`;

export const blocks = (...parts: readonly string[]): string => parts.filter(Boolean).join('\n\n');

/** An item of a list, which may hold paragraphs, lists and examples of its own. */
export const item = (...parts: readonly string[]): string => `- ${blocks(...parts).replace(/\n(?=.)/g, '\n  ')}`;

export function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`;
  return rows.length === 0 ? '' : [heads, heads.map(() => '---'), ...rows].map(line).join('\n');
}

export const generatedFrom = (source: string): string =>
  `<!-- Generated from ${source} by \`npm run docs:api\`. Do not edit it. -->`;
