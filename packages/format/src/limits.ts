export const KIB = 1024;
export const MIB = 1024 * KIB;

export const HASH_BYTES = 32;
export const SEED_BYTES = 16;

export const LIMITS = {
  epochEntries: 65_535,
  epochBytes: 16 * MIB,
  umbrellaEpochs: 4096,
  recordBytes: 4 * MIB,
  uploadEpochs: 1024,
  uploadBytes: 32 * MIB,
  minCapacity: 2,
  maxCapacity: 2 ** 22,
  publicKeyBytes: 160 * MIB,
  nameBytes: 255,
  clock: 2 ** 48 - 1,
  anchorWindow: 64 * KIB,
  findings: 1000,
} as const;

export const DEFAULTS = {
  epochEntries: 256,
  umbrellaEpochs: 256,
  capacity: 65_536,
  precision: 'epoch',
} as const;
