import { writeFileSync } from 'node:fs';
import { vectorUrl } from './files.js';
import { renderVectors, VECTOR_FILES } from './render.js';

for (const file of VECTOR_FILES) writeFileSync(vectorUrl(file), renderVectors(file));
