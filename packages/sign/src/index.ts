export { derivePublic, generateKey, type KeyTools } from './keygen.js';
export { LogSigner, publicFileOf, type SignerState } from './log-signer.js';
export { Planner } from './planner.js';
export { type FreshSeal, type Sealing, sealPieces, sealWithFreshKey } from './seal.js';
export { signHandOverUpload, signUpload } from './upload.js';
