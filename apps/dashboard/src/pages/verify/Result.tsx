import { numeral, spanned } from '@coldseal/format';
import { type ReactNode, useId } from 'react';
import { Evidence } from '../../map/Evidence';
import { Facts } from '../../parts/Facts';
import { Panel } from '../../parts/Panel';
import { durationOf, sizeOf } from '../../parts/units';
import { VerdictBanner } from '../../verdict/VerdictBanner';
import type { Verified, VerifyJob } from './job';
import { sourceOf } from './source';

export function Result({ job, verified }: { job: VerifyJob; verified: Verified }): ReactNode {
  const id = useId();
  const { report, backend, ms } = verified;
  const { verdict, range } = report;
  const checked = verdict !== 'cannot-check';
  const seconds = Math.max(ms, 1) / 1000;
  return (
    <>
      <VerdictBanner
        state={verdict}
        summary={report.summary}
        origin={checked ? 'Verified in this browser' : 'Tried in this browser'}
      >
        {checked
          ? 'From the two files and the key id above. The service was not asked.'
          : 'This says nothing about the log, for or against.'}
      </VerdictBanner>
      {checked && (
        <Evidence
          source={sourceOf(id, job.log, verified)}
          notices={report.notices}
          facts={
            <Panel title="This check">
              <Facts
                facts={{
                  'Signed entries': numeral(report.entries),
                  Range: range && spanned('epoch', range.firstEpoch, range.lastEpoch - range.firstEpoch + 1),
                  'End of the range': report.endConfirmed
                    ? 'a checkpoint confirms it'
                    : 'no checkpoint confirms it',
                  Precision: report.precision,
                  'Back end': backend,
                  Took: `${durationOf(ms)} for ${sizeOf(job.log.size)}`,
                  Speed: `${numeral(Math.round(report.entries / seconds))} entries a second`,
                }}
              />
            </Panel>
          }
        />
      )}
    </>
  );
}
