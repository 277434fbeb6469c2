/** A Markdown table that also reads well as text. */
export function table(head: string[], rows: string[][]): string {
  // The last column is left ragged: it can be long.
  const widths = head.map((_, column) =>
    column < head.length - 1 ? Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)) : 3,
  );
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export function share(part: number, whole: number): string {
  return whole > 0 ? `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)` : 'none';
}
