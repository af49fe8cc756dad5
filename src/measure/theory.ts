// What theory says of hard discs, to hold measurements against. k_B is 1.
import { badInput } from '../core/errors.js';
import { shown } from '../core/parse.js';

/** Kolafa and Rottner's fit (2006, up to density 0.90): Z - 1 as [power, coefficient] of packing / (1 - packing). */
const FLUID_TERMS = [
  [1, 2],
  [2, 1.12801775],
  [3, 0.00181895291],
  [4, -0.0526134737],
  [5, 0.0504960168],
  [6, -0.0325537792],
  [7, 0.0134578632],
  [8, 0.00140888182],
  [9, -0.00834273601],
  [10, 0.00694127367],
  [11, -0.00262254723],
  [12, 0.000355746352],
  [22, -5.24672938e-9],
  [57, 5.88054639e-23],
];
const FREEZING = 0.7;
const CLOSE_PACKING = Math.PI / Math.sqrt(12);

/** A forgotten argument would come out as NaN, far from its cause. */
function assertNumbers(values: Record<string, number>, least = -Infinity): void {
  for (const [name, value] of Object.entries(values)) {
    if (value >= least) continue;
    throw badInput(`${name} must be a number${least === 0 ? ' of at least 0' : ''}, not ${shown(value)}.`);
  }
}

function fluidCorrelation(packing: number): number {
  const x = packing / (1 - packing);
  return FLUID_TERMS.reduce((sum, [power, factor]) => sum + factor * x ** (power - 1), 0) / 2 / (1 - packing);
}

/**
 * Z = PA / NT. Past packing 0.7 it is an estimate: the pressure stays level while the fluid freezes,
 * and then follows the crystal's free volume, to Infinity at close packing.
 */
export function compressibility(packing: number): number {
  assertNumbers({ packing }, 0);
  if (packing <= FREEZING) return 1 + 2 * packing * fluidCorrelation(packing);
  const freeArea = Math.max(0, CLOSE_PACKING / packing - 1);
  return Math.max((compressibility(FREEZING) * FREEZING) / packing, 2 / freeArea + 1.9 + 0.67 * freeArea);
}

/** The pair correlation at contact: (Z - 1) / (2 packing). */
export function contactCorrelation(packing: number): number {
  assertNumbers({ packing }, 0);
  return packing <= FREEZING ? fluidCorrelation(packing) : (compressibility(packing) - 1) / (2 * packing);
}

/** Enskog's collisions of one disc in a unit of time. A gas of N discs has N / 2 times as many. */
export function collisionRate(packing: number, temperature: number, diameter = 1, mass = 1): number {
  assertNumbers({ temperature, diameter, mass }, 0);
  return (8 * packing * contactCorrelation(packing) * Math.sqrt(temperature / mass / Math.PI)) / diameter;
}

/** Enskog's coefficient of self-diffusion. A real gas of discs lies above it, by a tenth at packing 0.1. */
export function diffusion(packing: number, temperature: number, diameter = 1, mass = 1): number {
  assertNumbers({ temperature, diameter, mass }, 0);
  return (
    (1.027 * diameter * Math.sqrt((Math.PI * temperature) / mass)) /
    (8 * packing * contactCorrelation(packing))
  );
}

/** Enskog's conductivity of heat, after Gass (1971). */
export function conductivity(packing: number, temperature: number, diameter = 1, mass = 1): number {
  assertNumbers({ temperature, diameter, mass }, 0);
  const g = contactCorrelation(packing);
  const dilute = (1.029 * 2 * Math.sqrt(temperature / mass / Math.PI)) / diameter;
  return dilute * (1 / g + 3 * packing + 3.49 * g * packing * packing);
}

/** The probability density of speeds at equilibrium. */
export function maxwell(speed: number, temperature: number, mass = 1): number {
  assertNumbers({ speed, temperature, mass }, 0);
  return ((mass * speed) / temperature) * Math.exp((-mass * speed * speed) / (2 * temperature));
}

/** Haff's law: the share of its temperature that a uniform gas keeps. `rate` is its `collisionRate` at time 0. */
export function haff(time: number, restitution: number, rate: number): number {
  assertNumbers({ time, restitution, rate });
  return (1 + ((1 - restitution * restitution) * rate * time) / 4) ** -2;
}

/** The density of a dilute gas at a height, over that at height 0. `gravity` is the size of the downward pull. */
export function barometric(height: number, temperature: number, gravity: number, mass = 1): number {
  assertNumbers({ height, temperature, gravity, mass });
  return Math.exp((-mass * gravity * height) / temperature);
}
