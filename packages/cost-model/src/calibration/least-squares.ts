import { fcnnlsVector } from "ml-fcnnls";
import { inverse, Matrix } from "ml-matrix";

/** The sum of `coefficients` times the unknowns should come to `target`. */
export interface Equation {
  readonly coefficients: readonly number[];
  readonly target: number;
}

const matrixOf = (equations: readonly Equation[]) => new Matrix(equations.map(({ coefficients }) => [...coefficients]));

/** The unknowns of zero or more that leave the least squared error. Each must stand in some equation. */
export function solveNonNegative(equations: readonly Equation[]): number[] {
  const targets = equations.map(({ target }) => target);
  return fcnnlsVector(matrixOf(equations), targets).K.to1DArray();
}

/** The standard error of each unknown, where that of every equation is 1. */
export function standardErrors(equations: readonly Equation[]): number[] {
  const design = matrixOf(equations);
  return inverse(design.transpose().mmul(design)).diag().map(Math.sqrt);
}
