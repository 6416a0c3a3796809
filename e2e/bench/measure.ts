import { spawn } from 'node:child_process';
import { COLDSEAL, finished, type Workspace } from '../support/command.js';

export interface Measure {
  seconds: number;
  megabytes: number;
}

const REPORT_MEMORY = `data:text/javascript,
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`;

/** A whole process, from start to exit. */
export async function timeProcess(
  workspace: Workspace,
  program: string,
  args: string[],
  expectedCode = 0,
): Promise<Measure> {
  const start = performance.now();
  const { code, stdout, stderr } = await finished(
    spawn(program, args, { cwd: workspace.folder, env: workspace.env }),
  );
  const seconds = (performance.now() - start) / 1000;
  if (code !== expectedCode) throw new Error(`${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return { seconds, megabytes: (Number(/^peak (\d+)$/m.exec(stderr)?.[1]) * 1024) / 1e6 };
}

export function timeColdseal(workspace: Workspace, args: string[], expectedCode = 0): Promise<Measure> {
  return timeProcess(
    workspace,
    process.execPath,
    ['--import', REPORT_MEMORY, COLDSEAL, ...args],
    expectedCode,
  );
}

/** The median time, and the highest memory. */
export function summarize(measures: Measure[]): Measure {
  const times = measures.map(({ seconds }) => seconds).sort((a, b) => a - b);
  return {
    seconds: times[times.length >> 1],
    megabytes: Math.max(...measures.map(({ megabytes }) => megabytes)),
  };
}

/** Runs the contenders in turn, several times over, so that a noisy moment hits them alike. */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, (round: number) => Promise<Measure>>,
): Promise<Record<Name, Measure>> {
  const names = Object.keys(contenders) as Name[];
  const results = names.map((): Measure[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, name] of names.entries()) results[i].push(await contenders[name](round));
  }
  return Object.fromEntries(names.map((name, i) => [name, summarize(results[i])])) as Record<Name, Measure>;
}

function row(what: string, value: number, unit: string, remark = ''): void {
  const figure = value >= 100 ? value.toFixed(0) : value.toPrecision(3);
  console.log(`  ${what.padEnd(46)}${figure.padStart(7)} ${unit.padEnd(12)}${remark}`.trimEnd());
}

export const report = {
  figure: row,
  atLeast(what: string, value: number, unit: string, target: number): void {
    row(what, value, unit, `target: at least ${target}, ${value >= target ? 'met' : 'MISSED'}`);
  },
  atMost(what: string, value: number, unit: string, target: number): void {
    row(what, value, unit, `target: at most ${target}, ${value <= target ? 'met' : 'MISSED'}`);
  },
};
