import type { Call } from '@coldseal/kernel';
import { compile, instantiate } from './instance.js';

let compiled: Promise<WebAssembly.Module> | undefined;

export async function loadWasmCall(): Promise<Call> {
  compiled ??= compile(new URL('../kernel.wasm', import.meta.url));
  return (await instantiate(await compiled)).call;
}
