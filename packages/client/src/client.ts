import { ColdsealError, NO_BYTES } from '@coldseal/format';
import type { Static } from 'typebox';
import * as api from './schemas.js';
import { type Connection, call, send } from './transport.js';

export const API_ROOT = '/api/v1';

export type FinishedAudit = api.Audit & Required<Pick<api.Audit, 'report'>>;

export function devicePath(name: string, rest = ''): string {
  // Also keeps names such as ".." from changing the path.
  if (!new RegExp(api.DEVICE_NAME_PATTERN).test(name)) throw new ColdsealError('usage', api.DEVICE_NAME_RULE);
  return `${API_ROOT}/devices/${name}${rest}`;
}

/** Every method throws `ColdsealError`, with the service's own code and message where it gave one. */
export class Client {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  signIn(token: string): Promise<api.Session> {
    return call(this.#connection, api.Session, {
      method: 'POST',
      path: `${API_ROOT}/session`,
      body: { token },
    });
  }

  session(): Promise<api.Session> {
    return call(this.#connection, api.Session, { path: `${API_ROOT}/session` });
  }

  async signOut(): Promise<void> {
    await call(this.#connection, api.Done, { method: 'DELETE', path: `${API_ROOT}/session` });
  }

  createToken(body: api.TokenRequest): Promise<api.NewToken> {
    return call(this.#connection, api.NewToken, { method: 'POST', path: `${API_ROOT}/tokens`, body });
  }

  tokens(): Promise<Static<typeof api.TokenList>> {
    return call(this.#connection, api.TokenList, { path: `${API_ROOT}/tokens` });
  }

  async revokeToken(id: number): Promise<void> {
    await call(this.#connection, api.Done, { method: 'DELETE', path: `${API_ROOT}/tokens/${id}` });
  }

  inventory(query: api.DeviceQuery = {}): Promise<api.Inventory> {
    return call(this.#connection, api.Inventory, { path: `${API_ROOT}/devices`, query });
  }

  async device(name: string): Promise<api.DeviceDetail> {
    return call(this.#connection, api.DeviceDetail, { path: devicePath(name) });
  }

  async enrol(name: string, publicKey: Uint8Array, epoch = 0): Promise<api.Enrolment> {
    const path = devicePath(name);
    return call(this.#connection, api.Enrolment, { method: 'PUT', path, query: { epoch }, body: publicKey });
  }

  /** Gives the service the public file of a key that a hand-over has named. */
  async addSuccessor(name: string, publicKey: Uint8Array): Promise<api.Standing> {
    const path = devicePath(name, '/successor');
    return call(this.#connection, api.Standing, { method: 'PUT', path, body: publicKey });
  }

  async standing(name: string): Promise<api.Standing> {
    return call(this.#connection, api.Standing, { path: devicePath(name, '/standing') });
  }

  async upload(name: string, upload: Uint8Array): Promise<api.Receipt> {
    return call(this.#connection, api.Receipt, {
      method: 'POST',
      path: devicePath(name, '/epochs'),
      body: upload,
    });
  }

  /** Starts an audit and follows it to its report. */
  async audit(
    name: string,
    body: api.AuditRequest = {},
    onProgress?: (audit: api.Audit) => void,
  ): Promise<FinishedAudit> {
    const query = { wait: 0.5 };
    const path = devicePath(name, '/audits');
    let audit = await call(this.#connection, api.Audit, { method: 'POST', path, query, body });
    while (!audit.report) {
      onProgress?.(audit);
      audit = await call(this.#connection, api.Audit, { path: `${path}/${audit.id}`, query });
    }
    return { ...audit, report: audit.report };
  }

  async audits(name: string): Promise<Static<typeof api.AuditHistory>> {
    return call(this.#connection, api.AuditHistory, { path: devicePath(name, '/audits') });
  }

  async umbrellas(name: string, query: api.PageQuery = {}): Promise<api.UmbrellaPage> {
    return call(this.#connection, api.UmbrellaPage, { path: devicePath(name, '/umbrellas'), query });
  }

  /** Checks the umbrella that holds `epoch` afresh, and says where each of its epochs lies. */
  async umbrellaAt(name: string, epoch: number): Promise<api.UmbrellaDetail> {
    return call(this.#connection, api.UmbrellaDetail, {
      path: devicePath(name, `/epochs/${epoch}/umbrella`),
    });
  }

  async segments(name: string, query: api.PageQuery = {}): Promise<api.SegmentPage> {
    return call(this.#connection, api.SegmentPage, { path: devicePath(name, '/segments'), query });
  }

  async segmentBytes(id: number, offset: number, length: number): Promise<Uint8Array> {
    if (length === 0) return NO_BYTES;
    const headers = { range: `bytes=${offset}-${offset + length - 1}` };
    const response = await send(this.#connection, { path: `${API_ROOT}/segments/${id}/data`, headers });
    return new Uint8Array(await response.arrayBuffer());
  }

  async prepareExport(name: string, body: api.Selection = {}): Promise<api.Export> {
    return call(this.#connection, api.Export, { method: 'POST', path: devicePath(name, '/exports'), body });
  }

  /** Fetches `dataUrl` or `proofUrl` of an export. */
  download(path: string): Promise<Response> {
    if (!path.startsWith(`${API_ROOT}/`))
      throw new ColdsealError('service', 'The service gave a foreign address.');
    return send(this.#connection, { path });
  }

  async loadDemo(): Promise<void> {
    await call(this.#connection, api.Done, { method: 'PUT', path: `${API_ROOT}/demo` });
  }

  async removeDemo(): Promise<void> {
    await call(this.#connection, api.Done, { method: 'DELETE', path: `${API_ROOT}/demo` });
  }
}
