import type { api } from '@coldseal/client';
import type { Finding, Notice, Report } from '@coldseal/format';
import type { SegmentFacts } from '../segment-facts.js';

export interface DeviceRecord {
  id: number;
  name: string;
  keyId: string;
  demo: boolean;
  /** The first epoch that it was to upload. */
  startEpoch: number;
  /** One past the highest valid epoch, and the chain value there. */
  nextEpoch: number;
  chain: string | null;
  /** Totals of the valid epochs that were acknowledged. */
  epochs: number;
  entries: number;
  bytes: number;
  status: api.Status;
  summary: string;
  enrolledAt: number;
  lastHeardAt: number | null;
  auditedAt: number | null;
}

export type NewDevice = Pick<DeviceRecord, 'name' | 'keyId' | 'demo' | 'startEpoch' | 'summary'>;

export interface KeyRecord {
  keyId: string;
  firstEpoch: number;
  capacity: number;
}

/** Valid epochs wait in the inbox until they are distilled into the archive. */
export type SegmentKind = 'inbox' | api.Segment['kind'];

/** What the last reading of a segment's stored bytes showed. */
export interface SegmentCheck {
  findings: Finding[];
  notices: Notice[];
  checkedAt: number;
}

export interface NewSegment {
  kind: SegmentKind;
  path: string;
  facts: SegmentFacts;
  check?: SegmentCheck;
}

export interface SegmentRecord extends NewSegment {
  id: number;
}

/** A device and its segments in the log's order, as of one moment. */
export interface Holdings {
  device: DeviceRecord;
  segments: SegmentRecord[];
}

export interface AuditRecord {
  id: number;
  device: string;
  request: api.AuditRequest;
  startedAt: number;
  finishedAt: number | null;
  bytes: number;
  report?: Report;
}

export interface Credential {
  id: number;
  /** A one-time sign-in link, a browser's session, a user's token, or the one that a device uploads with. */
  kind: 'link' | 'session' | 'user' | 'device';
  name: string;
  /** The one device that it is good for, or null for all. */
  device: string | null;
  expiresAt: number | null;
}

export interface DeviceCatalogue {
  /** Fails with `conflict` if the name or a key is taken. */
  add(device: NewDevice, key: KeyRecord): Promise<DeviceRecord>;
  find(name: string): Promise<DeviceRecord | undefined>;
  /** Worst first. */
  list(query: api.DeviceQuery & { demo?: boolean }): Promise<{ devices: DeviceRecord[]; total: number }>;
  totals(): Promise<api.Inventory['fleet']>;
  addKey(deviceId: number, key: KeyRecord): Promise<void>;
  /** Oldest first. */
  keys(deviceId: number): Promise<KeyRecord[]>;
  setStatus(deviceId: number, status: Pick<DeviceRecord, 'status' | 'summary' | 'auditedAt'>): Promise<void>;
  /** With all its rows. `paths` become leftovers. */
  remove(deviceId: number, paths: string[]): Promise<void>;
}

export interface SegmentCatalogue {
  /** Records an upload's segments and moves the device's totals, all or nothing. */
  acknowledge(deviceId: number, segments: NewSegment[]): Promise<void>;
  holdings(deviceId: number): Promise<Holdings>;
  overlapping(deviceId: number, firstEpoch: number, nextEpoch: number): Promise<SegmentRecord[]>;
  inbox(deviceId: number): Promise<SegmentRecord[]>;
  /** The names of devices with segments that are not distilled, or never checked. */
  devicesWithNews(): Promise<string[]>;
  find(id: number): Promise<SegmentRecord | undefined>;
  /** Swaps inbox pieces for the segment made from them, whose files become leftovers in its place. */
  replace(deviceId: number, pieces: SegmentRecord[], segment: NewSegment): Promise<void>;
  /** Moves inbox pieces to the archive as they are. */
  promote(pieces: SegmentRecord[]): Promise<void>;
  saveCheck(id: number, check: SegmentCheck): Promise<void>;
  /** Leftovers are stored paths that no segment uses, noted so that a crash does not strand them. */
  addLeftover(path: string): Promise<void>;
  leftovers(): Promise<string[]>;
  forgetLeftovers(paths: string[]): Promise<void>;
}

export interface AuditCatalogue {
  start(deviceId: number, request: api.AuditRequest): Promise<number>;
  finish(id: number, report: Report, bytes: number): Promise<void>;
  find(id: number): Promise<AuditRecord | undefined>;
  latest(deviceId: number, limit: number): Promise<AuditRecord[]>;
  finishAllOpen(report: Report): Promise<void>;
}

export interface CredentialCatalogue {
  add(hash: string, credential: Omit<Credential, 'id'>): Promise<Credential>;
  /** These three see only credentials that have not expired. `take` also deletes. */
  find(hash: string): Promise<Credential | undefined>;
  take(hash: string, kind: Credential['kind']): Promise<Credential | undefined>;
  list(kind: Credential['kind']): Promise<Credential[]>;
  /** Says whether any matched. */
  revoke(kind: Credential['kind'], match: { id: number } | { device: string }): Promise<boolean>;
}

export interface Catalogue {
  devices: DeviceCatalogue;
  segments: SegmentCatalogue;
  audits: AuditCatalogue;
  credentials: CredentialCatalogue;
  close(): Promise<void>;
}
