export interface SignJob {
  log: File;
}

export interface Signed {
  keyId: string;
  proof: File;
  entries: number;
}
