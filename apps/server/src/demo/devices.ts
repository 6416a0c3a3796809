// The demo fleet's devices, and the made-up lines that they log.

/** A whole number below `limit`. */
export type Draw = (limit: number) => number;

export interface DemoDevice {
  name: string;
  source: string;
  epochs: number;
  /** Smaller than `epochs` for a key that hands over. */
  capacity?: number;
  line(draw: Draw): string;
  /** Edits the archived lines around the given share of the archive. */
  tampering?: { at: number; edit(lines: string[], index: number): void }[];
  /** This upload never reaches the service. */
  lostUpload?: number;
}

function pick(draw: Draw, ...choices: string[]): string {
  return choices[draw(choices.length)];
}

export const DEMO_DEVICES: DemoDevice[] = [
  {
    name: 'demo-door-controller',
    source: 'access.log',
    epochs: 15_000,
    line: (draw) =>
      `door=${pick(draw, 'lobby', 'lab-2', 'server-room', 'loading-bay')} badge=${4000 + draw(300)} ${pick(draw, 'granted', 'granted', 'granted', 'denied')}`,
    tampering: [
      { at: 0.37, edit: (lines, index) => lines.splice(index, 2) },
      {
        at: 0.81,
        edit: (lines, index) => lines.splice(index, 1, lines[index].replace(/badge=\d+/, 'badge=9999')),
      },
    ],
  },
  {
    name: 'demo-payment-terminal',
    source: 'journal.log',
    epochs: 2900,
    line: (draw) =>
      `sale amount=${1 + draw(240)}.${10 + draw(90)} EUR method=${pick(draw, 'chip', 'tap', 'tap')} approved`,
    tampering: [
      {
        at: 0.6,
        edit: (lines, index) => lines.splice(index, 1, lines[index].replace(/amount=[\d.]+/, 'amount=0.50')),
      },
    ],
  },
  {
    name: 'demo-weather-mast',
    source: 'readings.log',
    epochs: 2300,
    line: (draw) => `wind=${draw(18)}.${draw(10)}m/s direction=${draw(360)} pressure=${995 + draw(30)}hPa`,
    lostUpload: 4,
  },
  {
    name: 'demo-vpn-gateway',
    source: 'sessions.log',
    epochs: 2600,
    capacity: 1024,
    line: (draw) =>
      `peer=198.51.100.${1 + draw(250)} tunnel=${draw(40)} ${pick(draw, 'connected', 'rekeyed', 'closed')}`,
  },
  {
    name: 'demo-infusion-pump',
    source: 'doses.log',
    epochs: 1200,
    line: (draw) =>
      `channel=${pick(draw, 'A', 'B')} rate=${5 + draw(120)}ml/h line-pressure=${40 + draw(60)}mmHg`,
  },
  {
    name: 'demo-cold-room',
    source: 'temperature.log',
    epochs: 1700,
    line: (draw) =>
      `probe=${1 + draw(4)} temperature=-${17 + draw(4)}.${draw(10)}C compressor=${pick(draw, 'on', 'off')}`,
  },
  {
    name: 'demo-smart-meter',
    source: 'meter.log',
    epochs: 700,
    line: (draw) => `phase=L${1 + draw(3)} voltage=${226 + draw(9)}.${draw(10)}V power=${draw(3400)}W`,
  },
];
