import { useEffect, useState } from 'react';
import type { BytesDone, JobMessage } from './protocol';

export interface JobState<Result> {
  running: boolean;
  progress?: BytesDone;
  result?: Result;
  error?: string;
}

const NO_WORKER = 'The browser could not start the worker. Reload the page and try again.';

function stateOf<Result>(message: JobMessage<Result>): JobState<Result> {
  if ('progress' in message) return { running: true, progress: message.progress };
  const { outcome } = message;
  return 'value' in outcome
    ? { running: false, result: outcome.value }
    : { running: false, error: outcome.message };
}

/**
 * Runs `job` in a worker of its own. Another job, or none, cancels it. The state is only ever that of
 * the job given, so a result cannot outlive its inputs.
 */
export function useJob<Job extends object, Result>(
  spawn: () => Worker,
  job: Job | undefined,
): JobState<Result> {
  const [latest, setLatest] = useState<{ job: Job; state: JobState<Result> }>();
  useEffect(() => {
    if (!job) return;
    const worker = spawn();
    const update = (state: JobState<Result>): void => {
      setLatest({ job, state });
      if (!state.running) worker.terminate();
    };
    worker.onmessage = ({ data }: MessageEvent<JobMessage<Result>>) => update(stateOf(data));
    worker.onerror = ({ message }) => update({ running: false, error: message || NO_WORKER });
    worker.postMessage(job);
    return () => worker.terminate();
  }, [spawn, job]);
  return latest && latest.job === job ? latest.state : { running: job !== undefined };
}
