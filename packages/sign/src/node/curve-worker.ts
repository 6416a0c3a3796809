import { serveParent } from '@coldseal/engine/node';
import { multiplyBase } from '../curve.js';

serveParent(multiplyBase);
