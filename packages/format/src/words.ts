/** With thousands separators. `Intl` would add 20 ms to every start. */
export function numeral(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

function pluralOf(noun: string): string {
  return noun.endsWith('ry') ? `${noun.slice(0, -1)}ies` : `${noun}s`;
}

/** "1 entry", "2,000 entries". */
export function counted(count: number, noun: string): string {
  return `${numeral(count)} ${count === 1 ? noun : pluralOf(noun)}`;
}

/** "epoch 3", "entries 769 to 1,024". */
export function spanned(noun: string, first: number, count: number): string {
  return count <= 1
    ? `${noun} ${numeral(first)}`
    : `${pluralOf(noun)} ${numeral(first)} to ${numeral(first + count - 1)}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function timeOf(clock: number): string {
  return new Date(clock).toISOString().replace(/\.\d+Z$/, 'Z');
}
