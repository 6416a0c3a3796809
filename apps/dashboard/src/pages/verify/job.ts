import type { EpochPlace, Report, UmbrellaOutline } from '@coldseal/format';

export interface VerifyJob {
  log: File;
  proof: File;
  keyId: string;
}

export interface Verified {
  report: Report;
  umbrellas: { outline: UmbrellaOutline; places: EpochPlace[] }[];
  backend: string;
  ms: number;
}
