import { randomBytes } from 'node:crypto';
import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs';

export interface Input {
  name: string;
  bytes: number;
  entries: number;
  /** For `seal`. */
  flags: string[];
}

function write(path: string, count: number, block: () => Uint8Array): void {
  const file = openSync(path, 'w');
  for (let i = 0; i < count; i++) writeSync(file, block());
  // Otherwise the first seal would be timed flushing this.
  fsyncSync(file);
  closeSync(file);
}

/** The sample's lines drawn at random, so that the processor cannot learn their lengths. */
export function writeLines(folder: string, name: string, sample: Buffer, bytes: number): Input {
  const lines = sample
    .toString('latin1')
    .split(/(?<=\n)/)
    .map((line) => (line.endsWith('\n') ? line : `${line}\n`));
  const perBlock = 1024;
  const blocks = Array.from({ length: 257 }, () =>
    Buffer.from(
      Array.from({ length: perBlock }, () => lines[Math.floor(Math.random() * lines.length)]).join(''),
      'latin1',
    ),
  );
  const count = Math.ceil((bytes * blocks.length) / blocks.reduce((total, { length }) => total + length, 0));
  let written = 0;
  write(`${folder}/${name}`, count, () => {
    const block = blocks[Math.floor(Math.random() * blocks.length)];
    written += block.length;
    return block;
  });
  return { name, bytes: written, entries: count * perBlock, flags: [] };
}

export function writeRecords(folder: string, name: string, recordSize: number, bytes: number): Input {
  const block = 2 ** 20;
  write(`${folder}/${name}`, bytes / block, () => randomBytes(block));
  return { name, bytes, entries: bytes / recordSize, flags: ['--record-size', String(recordSize)] };
}
