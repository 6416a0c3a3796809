import { createContext, type Dispatch, type ReactNode, type SetStateAction, use, useState } from 'react';

export interface VerifyInputs {
  log?: File;
  proof?: File;
  keyId: string;
  /** Where the key id came from, unless it was typed. */
  keyOrigin?: string;
}

type Held = [VerifyInputs, Dispatch<SetStateAction<VerifyInputs>>];

const Inputs = createContext<Held | undefined>(undefined);

/** Held above the pages, in memory only, so that the Sign page can fill them in. */
export function VerifyInputsProvider({ children }: { children: ReactNode }): ReactNode {
  return <Inputs value={useState<VerifyInputs>({ keyId: '' })}>{children}</Inputs>;
}

export function useVerifyInputs(): Held {
  const held = use(Inputs);
  if (!held) throw new Error('VerifyInputsProvider is missing.');
  return held;
}
