// A row of the table: what is checked, what it should be, what was measured, and whether that passes.

/** `within` is a share of the right value; 0 asks for it exactly. */
export const near = (check, measured, right, within) => ({
  check,
  measured,
  right,
  within,
  passes: Math.abs(measured / right - 1) <= within,
});

export const atMost = (check, measured, limit) => ({ check, measured, limit, passes: measured <= limit });

export const atLeast = (check, measured, least) => ({ check, measured, least, passes: measured >= least });
