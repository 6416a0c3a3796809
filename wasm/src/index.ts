export * from './kernel.js';
export * from './signer.js';
