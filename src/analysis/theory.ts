// What theory says of hard discs, to hold measurements against. k_B is 1.

/** The probability density of speeds at equilibrium. */
export const maxwell = (speed: number, temperature: number, mass = 1): number =>
  ((mass * speed) / temperature) * Math.exp((-mass * speed * speed) / (2 * temperature));

/** Henderson's pair correlation at contact. */
export const contactCorrelation = (packing: number): number => (1 - (7 * packing) / 16) / (1 - packing) ** 2;

/** Z = PA / NT of the fluid. */
export const compressibility = (packing: number): number => 1 + 2 * packing * contactCorrelation(packing);
