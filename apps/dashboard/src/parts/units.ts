import { counted, KIB, timeOf } from '@coldseal/format';

const SIZE_UNITS = ['KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const TIME_UNITS = [
  { unit: 'day', ms: 86_400_000 },
  { unit: 'hour', ms: 3_600_000 },
  { unit: 'minute', ms: 60_000 },
];

export function sizeOf(bytes: number): string {
  if (bytes < KIB) return `${Math.round(bytes)} B`;
  const power = Math.floor(Math.log2(bytes) / 10);
  const amount = bytes / KIB ** power;
  return `${amount.toFixed(amount < 100 ? 1 : 0)} ${SIZE_UNITS[power - 1]}`;
}

export function utcOf(clock: number): string {
  return timeOf(clock).replace('T', ' ').replace('Z', ' UTC');
}

export function agoOf(clock: number): string {
  const elapsed = Date.now() - clock;
  const step = TIME_UNITS.find(({ ms }) => elapsed >= ms);
  return step ? `${counted(Math.floor(elapsed / step.ms), step.unit)} ago` : 'just now';
}

export function durationOf(ms: number): string {
  return ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${(ms / 1000).toFixed(1)} s`;
}
