import { createRequire } from 'node:module';
import type { Buffer, Call } from './bind.js';

interface Addon {
  call(operation: number, ...buffers: Buffer[]): number;
}

/** Undefined where the addon was not built, or was built for another machine. */
export function loadNativeCall(): Call | undefined {
  try {
    const addon: Addon = createRequire(import.meta.url)('../build/kernel.node');
    return (operation, outputs, inputs) => addon.call(operation, ...outputs, ...inputs);
  } catch {
    return undefined;
  }
}
