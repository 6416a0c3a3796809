export { besideKey, createKeyFile, KeyFile } from './key-file.js';
export { threadedKeyTools } from './key-tools.js';
export { finishInterruptedSeal } from './proof-draft.js';
export { type SealOptions, type SealResult, sealFile } from './seal-file.js';
export { firstUnacknowledged, Shipper, type ShipResult, type Uplink } from './ship.js';
