import { expect, test } from 'vitest';
import { theory } from '../../src/index.js';

test.each([
  [0, 1],
  [0.05, 1.108388],
  [0.1, 1.236144],
  [0.2, 1.570366],
  [0.3, 2.063261],
  [0.4, 2.829331],
  [0.5, 4.106364],
  [0.6, 6.455337],
  [0.65, 8.408044],
])("Z at packing %s is Kolafa and Rottner's %s", (packing, z) => {
  expect(theory.compressibility(packing)).toBeCloseTo(z, 6);
  expect(1 + 2 * packing * theory.contactCorrelation(packing)).toBeCloseTo(z, 6);
});

test('the pressure never falls as the discs freeze, and has no bound at close packing', () => {
  const pressure = (packing) => packing * theory.compressibility(packing);
  for (let packing = 0; packing < 0.9; packing += 0.001)
    expect(pressure(packing + 0.001)).toBeGreaterThan(pressure(packing) - 1e-12);
  expect([pressure(0.907), pressure(1)]).toEqual([Infinity, Infinity]);
});

test('in a thin gas the collision rate is the area swept at the mean relative speed', () => {
  const [density, diameter, temperature, mass] = [1e-9, 3, 5, 2];
  const rate = theory.collisionRate((density * Math.PI * diameter ** 2) / 4, temperature, diameter, mass);
  expect(rate / (density * 2 * diameter * Math.sqrt((Math.PI * temperature) / mass))).toBeCloseTo(1, 6);
});

test("Maxwell's curve has area 1 and the mean energy T", () => {
  const integral = (weight) =>
    Array.from({ length: 2000 }, (_, k) => (k + 0.5) / 100).reduce(
      (sum, v) => sum + (weight(v) * theory.maxwell(v, 5, 2)) / 100,
      0,
    );
  expect(integral(() => 1)).toBeCloseTo(1, 4);
  expect(integral((v) => (2 * v * v) / 2)).toBeCloseTo(5, 4);
});

test("Haff's gas is at a quarter of its temperature at t0, and an elastic one never cools", () => {
  expect(theory.haff(4 / (0.19 * 3), 0.9, 3)).toBeCloseTo(0.25, 12);
  expect(theory.haff(100, 1, 3)).toBe(1);
});

test('the barometric density falls by e in a scale height', () => {
  expect(theory.barometric(6 / (2 * 0.5), 6, 0.5, 2)).toBeCloseTo(1 / Math.E, 12);
});
