import { capitalized, spanned } from '@coldseal/format';

export function titleOf(noun: 'umbrella' | 'epoch', first: number, count = 1): string {
  return capitalized(spanned(noun, first, count));
}

export function entriesOf({ entry, count }: { entry: number; count: number }): string {
  return count === 0 ? 'no entries' : spanned('entry', entry, count);
}
