import { FINDING_KINDS, FRAMINGS, MODES, NOTICE_KINDS, PRECISIONS, VERDICTS } from '@coldseal/format';
import { type Static, type TInteger, type TOptional, type TString, Type } from 'typebox';

const whole = (description?: string): TInteger =>
  Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER, description });
const time = (description?: string): TString => Type.String({ format: 'date-time', description });
const pageSize = (maximum: number, fallback: number): TOptional<TInteger> =>
  Type.Optional(Type.Integer({ minimum: 1, maximum, default: fallback }));

export const DEVICE_NAME_PATTERN = '^[A-Za-z0-9][A-Za-z0-9._-]{0,62}$';
export const DEVICE_NAME_RULE =
  'A device name is 1 to 63 letters, digits, dots, dashes or underscores, and starts with a letter or digit.';

export const Problem = Type.Object({ code: Type.String(), message: Type.String() });

export const Finding = Type.Object({
  kind: Type.Enum(FINDING_KINDS),
  entry: whole("The first entry concerned, from 1, in the device's log."),
  count: whole(),
  line: Type.Optional(whole('From 1, in the segment as it is now.')),
  offset: Type.Optional(whole()),
  length: Type.Optional(whole()),
  epoch: whole(),
  epochs: whole(),
  umbrella: Type.Optional(whole()),
  time: Type.Optional(Type.String()),
  segment: Type.Optional(Type.String()),
  message: Type.String(),
});

export const Notice = Type.Object({ kind: Type.Enum(NOTICE_KINDS), message: Type.String() });

export const Report = Type.Object({
  verdict: Type.Enum(VERDICTS),
  summary: Type.String(),
  keyId: Type.String(),
  entries: whole(),
  range: Type.Optional(
    Type.Object({ firstEntry: whole(), lastEntry: whole(), firstEpoch: whole(), lastEpoch: whole() }),
  ),
  precision: Type.Optional(Type.Enum(PRECISIONS)),
  endConfirmed: Type.Boolean(),
  findings: Type.Array(Finding),
  notices: Type.Array(Notice),
  error: Type.Optional(Type.String()),
});

/** Worst first. */
export const STATUSES = ['tampered', 'cannot-check', 'incomplete', 'unaudited', 'intact', 'empty'] as const;
export const Status = Type.Enum(STATUSES, {
  description: 'A verdict; `unaudited` while new entries await their first audit; `empty` before any upload.',
});
export type Status = Static<typeof Status>;

export const Device = Type.Object({
  name: Type.String(),
  keyId: Type.String({ description: "The first key's id, which is all that an auditor needs." }),
  scheme: Type.String(),
  suite: Type.String(),
  demo: Type.Boolean(),
  status: Status,
  summary: Type.String(),
  entries: whole('Acknowledged entries.'),
  bytes: whole(),
  enrolledAt: time(),
  lastHeardAt: Type.Optional(time()),
  auditedAt: Type.Optional(time()),
});
export type Device = Static<typeof Device>;

export const DeviceDetail = Type.Object({
  ...Device.properties,
  findings: Type.Array(Finding),
  notices: Type.Array(Notice),
  sources: Type.Array(Type.String()),
  segments: whole(),
  umbrellas: whole(),
  epochsLeft: whole('Before the current key hands over.'),
});
export type DeviceDetail = Static<typeof DeviceDetail>;

export const DeviceQuery = Type.Object({
  search: Type.Optional(Type.String({ maxLength: 100, description: 'Part of a name.' })),
  status: Type.Optional(Status),
  offset: Type.Optional(whole()),
  limit: pageSize(1000, 100),
});
export type DeviceQuery = Static<typeof DeviceQuery>;

export const Inventory = Type.Object({
  devices: Type.Array(Device, { description: 'Worst first, then by name.' }),
  total: whole('Devices that match the query.'),
  fleet: Type.Object(
    {
      devices: whole(),
      demoDevices: whole(),
      entries: whole(),
      bytes: whole(),
      statuses: Type.Array(Type.Object({ status: Status, devices: whole() })),
    },
    { description: 'The whole fleet, whatever the query.' },
  ),
});
export type Inventory = Static<typeof Inventory>;

export const EnrolQuery = Type.Object({
  epoch: Type.Optional(whole('The first epoch that the device will upload. 0 by default.')),
});

export const Enrolment = Type.Object({
  device: Device,
  token: Type.String({ description: 'Lets this device upload, and nothing else. Shown once.' }),
});
export type Enrolment = Static<typeof Enrolment>;

export const Standing = Type.Object({
  keyId: Type.String({ description: 'The latest key that the service holds for the device.' }),
  nextEpoch: whole('One past the highest valid epoch received.'),
  chain: Type.Optional(Type.String({ description: 'The chain value after that epoch.' })),
});
export type Standing = Static<typeof Standing>;

export const Receipt = Type.Object({
  accepted: whole('Valid new epochs, now durable.'),
  duplicate: whole('Epochs that were already held.'),
  invalid: Type.Array(whole(), { description: 'Epochs that failed their check, and were set aside.' }),
  forked: Type.Array(whole(), { description: 'Validly signed epochs that contradict ones already held.' }),
});
export type Receipt = Static<typeof Receipt>;

const bound = (edge: string): TOptional<TString> =>
  Type.Optional(
    Type.String({
      maxLength: 40,
      description: `The ${edge} entry (from 1), or an ISO 8601 date or time, UTC unless it has an offset.`,
    }),
  );

export const Selection = Type.Object({
  from: bound('first'),
  to: bound('last'),
  source: Type.Optional(Type.String({ minLength: 1, maxLength: 255, description: 'Only this source.' })),
});
export type Selection = Static<typeof Selection>;

export const AuditRequest = Type.Object(
  { ...Selection.properties, mode: Type.Optional(Type.Enum(MODES)) },
  { additionalProperties: false },
);
export type AuditRequest = Static<typeof AuditRequest>;

export const Audit = Type.Object({
  id: whole(),
  device: Type.String(),
  request: AuditRequest,
  startedAt: time(),
  finishedAt: Type.Optional(time()),
  bytesDone: whole(),
  bytesTotal: whole(),
  report: Type.Optional(Report),
});
export type Audit = Static<typeof Audit>;

export const AuditHistory = Type.Object({
  audits: Type.Array(Audit, { description: 'The latest 20, newest first.' }),
});

export const WaitQuery = Type.Object({
  wait: Type.Optional(
    Type.Number({ minimum: 0, maximum: 60, description: 'Seconds to wait for the report.' }),
  ),
});

export const ExportRequest = Type.Object(Selection.properties, { additionalProperties: false });

export const Export = Type.Object({
  dataUrl: Type.String(),
  proofUrl: Type.String(),
  entries: whole(),
  bytes: whole(),
});
export type Export = Static<typeof Export>;

export const ExportQuery = Type.Object({
  ...Selection.properties,
  snapshot: whole('Keeps the data and the proof in step while uploads continue.'),
});

export const PageQuery = Type.Object({ offset: Type.Optional(whole()), limit: pageSize(4096, 1024) });
export type PageQuery = Static<typeof PageQuery>;

export const SEGMENT_KINDS = ['archived', 'invalid', 'forked'] as const;

export const Segment = Type.Object({
  id: whole(),
  kind: Type.Enum(SEGMENT_KINDS),
  path: Type.String({ description: 'Where the data file is stored. Its proof has `.proof` added.' }),
  epoch: whole(),
  epochs: whole(),
  entry: whole(),
  count: whole(),
  bytes: whole(),
  status: Status,
});
export type Segment = Static<typeof Segment>;

export const SegmentPage = Type.Object({ segments: Type.Array(Segment), total: whole() });
export type SegmentPage = Static<typeof SegmentPage>;

export const Umbrella = Type.Object({
  umbrella: whole("From 0, in the device's archive."),
  epoch: whole(),
  epochs: whole(),
  entry: whole(),
  count: whole(),
  firstClock: whole(),
  lastClock: whole(),
  status: Status,
});
export type Umbrella = Static<typeof Umbrella>;

export const UmbrellaPage = Type.Object({ umbrellas: Type.Array(Umbrella), total: whole() });
export type UmbrellaPage = Static<typeof UmbrellaPage>;

export const EpochPlace = Type.Object({
  epoch: whole(),
  entry: whole(),
  count: whole(),
  source: Type.String(),
  clock: whole(),
  framing: Type.Enum(FRAMINGS),
  recordSize: whole(),
  link: Type.Boolean(),
  offset: whole('In the segment as it is now.'),
  length: whole(),
  line: Type.Optional(whole()),
});

export const UmbrellaDetail = Type.Object({
  segment: Segment,
  epochs: Type.Array(EpochPlace),
  findings: Type.Array(Finding, { description: 'From a check made for this request.' }),
});
export type UmbrellaDetail = Static<typeof UmbrellaDetail>;

export const SignIn = Type.Object({ token: Type.String({ maxLength: 200 }) });

export const Session = Type.Object({
  version: Type.String(),
  backend: Type.String(),
  device: Type.Optional(Type.String({ description: "The one device that the caller's token is for." })),
  commandFolder: Type.Optional(Type.String({ description: "Where `coldseal` is on the service's machine." })),
});
export type Session = Static<typeof Session>;

export const TokenRequest = Type.Object(
  {
    name: Type.String({ minLength: 1, maxLength: 100 }),
    device: Type.Optional(
      Type.String({
        pattern: DEVICE_NAME_PATTERN,
        description: 'Limits the token to enrolling, auditing and exporting this device.',
      }),
    ),
    hours: Type.Optional(
      Type.Number({ exclusiveMinimum: 0, maximum: 87_600, description: 'Lifetime. 24 by default.' }),
    ),
  },
  { additionalProperties: false },
);
export type TokenRequest = Static<typeof TokenRequest>;

export const Token = Type.Object({
  id: whole(),
  name: Type.String(),
  device: Type.Optional(Type.String()),
  expiresAt: time(),
});
export const NewToken = Type.Object({
  ...Token.properties,
  token: Type.String({ description: 'Shown once.' }),
});
export type NewToken = Static<typeof NewToken>;
export const TokenList = Type.Object({ tokens: Type.Array(Token) });

export const Done = Type.Object({});
