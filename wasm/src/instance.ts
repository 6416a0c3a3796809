import { nodeBuiltin } from '@coldseal/format';
import type { Buffer, Call } from '@coldseal/kernel';

const PAGE_BYTES = 65_536;
/** CS_MAX_BUFFERS pairs of an address and a length. */
const TABLE_WORDS = 16;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  cs_call(operation: number, buffers: number): number;
}

export interface Instance {
  call: Call;
  /** Zeroes all of the instance's memory, after which it is of no use. */
  wipe(): void;
}

interface FileSystem {
  readFileSync(url: URL): Uint8Array<ArrayBuffer>;
}

export async function compile(url: URL): Promise<WebAssembly.Module> {
  // Node's fetch does not read files.
  const files = url.protocol === 'file:' ? nodeBuiltin<FileSystem>('node:fs') : undefined;
  if (files) return new WebAssembly.Module(files.readFileSync(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname} could not be loaded (${response.status}).`);
  return WebAssembly.compile(await response.arrayBuffer());
}

function bytesOf(buffer: Buffer): Uint8Array {
  return buffer instanceof Uint8Array
    ? buffer
    : new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength);
}

/** The C code has no heap, so arguments are copied to pages added after its own memory. */
export async function instantiate(module: WebAssembly.Module): Promise<Instance> {
  const { exports } = await WebAssembly.instantiate(module);
  const { memory, _initialize, cs_call } = exports as unknown as Exports;
  _initialize();
  const arena = memory.buffer.byteLength;

  const call: Call = (operation, outputs, inputs) => {
    const buffers = [...outputs, ...inputs];
    let end = arena + 4 * TABLE_WORDS;
    const addresses = buffers.map(({ byteLength }) => {
      const address = end;
      end += Math.ceil(byteLength / 16) * 16;
      return address;
    });
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE_BYTES));

    const heap = new Uint8Array(memory.buffer);
    const table = new Uint32Array(memory.buffer, arena, TABLE_WORDS).fill(0);
    buffers.forEach((buffer, i) => {
      table[2 * i] = addresses[i];
      table[2 * i + 1] = buffer.byteLength;
      if (i >= outputs.length) heap.set(bytesOf(buffer), addresses[i]);
    });
    const result = cs_call(operation, arena);
    outputs.forEach((output, i) => {
      bytesOf(output).set(heap.subarray(addresses[i], addresses[i] + output.byteLength));
    });
    return result;
  };

  return { call, wipe: () => void new Uint8Array(memory.buffer).fill(0) };
}
