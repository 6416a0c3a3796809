// What the addon and the WebAssembly kernel are both compiled from.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const kernelFolder = fileURLToPath(new URL('c', import.meta.url));
const firmwareFolder = fileURLToPath(new URL('../../firmware', import.meta.url));

const cFilesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.c') && name !== 'addon.c')
    .sort()
    .map((name) => join(folder, name));

export const firmwareSources = cFilesIn(join(firmwareFolder, 'src'));
export const kernelSources = [...cFilesIn(kernelFolder), ...firmwareSources];

export const includeFlags = [join(firmwareFolder, 'include'), join(firmwareFolder, 'src'), kernelFolder].map(
  (folder) => `-I${folder}`,
);
export const kernelFlags = ['-std=gnu11', '-O3', '-DCS_OWN_COMPRESS', ...includeFlags];
export const warningFlags = ['-Wall', '-Wextra', '-Wconversion', '-Wshadow', '-Werror'];
