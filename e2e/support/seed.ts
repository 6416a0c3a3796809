import fc from 'fast-check';

// Every run tries the same cases, unless COLDSEAL_SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.COLDSEAL_SEED ?? 20_270_102) });
