export { createKeyFile, KeyFile } from './key-file.js';
export { threadedKeyTools } from './key-tools.js';
export { finishInterruptedSeal, interruptedFile } from './proof-draft.js';
export { besideKey } from './public-file.js';
export { type SealOptions, type SealResult, sealFile } from './seal-file.js';
export { firstUnacknowledged, Shipper, type ShipResult, type Uplink } from './ship.js';
