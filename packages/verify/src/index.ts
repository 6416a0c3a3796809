export { conclude } from './conclude.js';
export { umbrellaHolds } from './equation.js';
export { FindingList, findingOf, joinFinding, RESTORE } from './findings.js';
export { clockNotice, NoticeList } from './notices.js';
export { outlineOf, type Where } from './span.js';
export { readTrust, successionHolds } from './trust.js';
export { type VerifyOptions, verifyArchive } from './verify.js';
