import {
  bytesSource,
  type CommitmentTable,
  chainsOf,
  concat,
  coverOf,
  type Engine,
  foldRun,
  lastChain,
  planOf,
  seedsOf,
  totalOf,
  type Umbrella,
  type Upload,
  umbrellaRoom,
} from '@coldseal/format';
import { umbrellaHolds } from '@coldseal/verify';

/** Some of an upload's epochs, folded. One that does not hold is a single epoch. */
export interface Part {
  umbrella: Umbrella;
  data: Uint8Array;
  holds: boolean;
}

async function foldPart(
  engine: Engine,
  table: CommitmentTable,
  upload: Upload,
  from: number,
  to: number,
): Promise<Part> {
  const { kernel } = engine;
  const { key } = table;
  const lengthUpTo = (end: number): number =>
    totalOf(upload.epochs.slice(0, end), ({ header }) => header.byteLength);
  const data = upload.data.subarray(lengthUpTo(from), lengthUpTo(to));
  const uploaded = upload.epochs.slice(from, to);
  const epochs = uploaded.map(({ header }) => ({ ...header, link: false, anchor: 0 }));
  const firstIndex = epochs[0].epoch - key.firstEpoch;
  const disclosed = (index: number): Uint8Array => uploaded[index - firstIndex].disclosed;

  // Seeds come from the cover, so that what is checked is just what will be stored.
  const seeds = seedsOf(kernel, {
    key,
    epochs,
    cover: coverOf(firstIndex, firstIndex + epochs.length, disclosed),
  });
  const hashed = await engine.digest({
    source: bytesSource(data),
    offset: 0,
    plan: planOf(epochs),
    seeds,
    withAnchors: true,
  });
  for (const [i, epoch] of epochs.entries()) epoch.anchor = hashed.anchors[i];

  const { digests } = hashed;
  const { chainBefore } = uploaded[0];
  const chainAfter = lastChain(chainsOf(kernel, { key, epochs, chainBefore }, digests));
  const signatures = concat(uploaded.map(({ signature }) => signature));
  const umbrella = await foldRun(kernel, table, {
    epochs,
    digests,
    signatures,
    chainBefore,
    chainAfter,
    disclosed,
  });
  return { umbrella, data, holds: !hashed.framed.includes(0) && umbrellaHolds(kernel, umbrella, digests) };
}

/**
 * Sorts an upload's epochs into parts that hold and single epochs that do not. Only the sum of a
 * part's signatures is checked, so a part is never split again: it ends wherever a stored umbrella
 * might, and wherever `groupOf` changes.
 */
export async function sortUpload(
  engine: Engine,
  table: CommitmentTable,
  upload: Upload,
  groupOf: (epoch: number) => unknown,
): Promise<Part[]> {
  const parts: Part[] = [];
  async function sort(from: number, to: number): Promise<void> {
    const part = await foldPart(engine, table, upload, from, to);
    if (part.holds || to - from === 1) {
      parts.push(part);
      return;
    }
    await sort(from, (from + to) >> 1);
    await sort((from + to) >> 1, to);
  }

  let from = 0;
  for (const [i, { header }] of upload.epochs.entries()) {
    const next = upload.epochs.at(i + 1)?.header;
    const goesOn =
      next?.firstEntry === header.firstEntry + header.count &&
      umbrellaRoom(header.epoch - table.key.firstEpoch) > 1 &&
      groupOf(next.epoch) === groupOf(header.epoch);
    if (goesOn) continue;
    await sort(from, i + 1);
    from = i + 1;
  }
  return parts;
}
