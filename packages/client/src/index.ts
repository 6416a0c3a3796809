export * from './client.js';
export * as api from './schemas.js';
export { type Connection, queryString, REQUEST_HEADER } from './transport.js';
