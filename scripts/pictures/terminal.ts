// Draws a command and its output as an SVG picture of a terminal.

const columns = 105;
const cell = { width: 8.4, height: 19 };
const margin = 16;
const colors = { background: '#1b1f27', text: '#d8dee9', command: '#8fd19e' };

/** Breaks a line at the right edge, as a terminal does, but between words. */
function wrap(line: string): string[] {
  if (line.length <= columns) return [line];
  const space = line.lastIndexOf(' ', columns);
  const end = space > columns / 2 ? space : columns;
  const indent = /^[\s│]*/.exec(line.replace(/├/g, '│').replace(/[└─]/g, ' '))?.[0] ?? '';
  return [line.slice(0, end), ...wrap(`${indent}  ${line.slice(end).trimStart()}`)];
}

function escape(text: string): string {
  // Viewers collapse ordinary spaces, which would ruin a tree's indentation.
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll(' ', '\u00a0');
}

export function drawTerminal(command: string, output: string): string {
  const lines = [`$ ${command}`, ...output.trimEnd().split('\n').flatMap(wrap)];
  const [width, height] = [columns * cell.width + 2 * margin, lines.length * cell.height + 2 * margin];
  const rows = lines.map((line, index) => {
    const y = margin + 14 + index * cell.height;
    return `<text x="${margin}" y="${y}" fill="${index === 0 ? colors.command : colors.text}">${escape(line)}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="${width}" height="${height}" rx="8" fill="${colors.background}"/>`,
    `<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14">`,
    ...rows,
    '</g>',
    '</svg>\n',
  ].join('\n');
}
