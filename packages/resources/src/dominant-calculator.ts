import type { ResourceCalculator } from "./calculator.js";
import {
  ceilDivide,
  ceilDivideFloat,
  floatRatio,
  floorDivide,
  narrowToInt,
  roundDownToStep,
  roundUpToStep,
  truncateToQuantity,
} from "./quantity.js";
import { compareDominantShares, compareShares, dominantShare } from "./shares.js";
import { commonSignature, extendSignature, prepareResult, readable, signatureOf } from "./storage.js";
import { commonLength, fitsIn, isNone, requireSameTypes } from "./vector.js";

/**
 * Hadoop's `DominantResourceCalculator`. It considers every resource type, and ranks vectors by their largest share of
 * the cluster.
 *
 * @example
 * ```ts
 * dominantCalculator.countFitting([4096, 2], [65536, 16]); // 8: the vcores run out first
 * ```
 */
export const dominantCalculator: ResourceCalculator = Object.freeze<ResourceCalculator>({
  name: "DominantResourceCalculator",
  compare: compareShares,
  compareLargestShare: compareDominantShares,
  fitsIn,
  countFitting(container, room) {
    container = readable(container);
    room = readable(room);
    const length = commonLength(container, room);
    let count = Infinity;
    for (let i = 0; i < length; i++) {
      if (container[i] !== 0) count = Math.min(count, floorDivide(room[i] as number, container[i] as number));
    }
    return narrowToInt(count);
  },
  ratio(a, b) {
    a = readable(a);
    b = readable(b);
    const length = commonLength(a, b);
    let largest = 0;
    for (let i = 0; i < length; i++) {
      const ratio = floatRatio(a[i] as number, b[i] as number);
      if (ratio > largest) largest = ratio;
    }
    return largest;
  },
  divide(cluster, a, b) {
    requireSameTypes(a, b);
    return Math.fround(dominantShare(cluster, a) / dominantShare(cluster, b));
  },
  ceilDivide(vector, divisor, out) {
    vector = readable(vector);
    const { length } = vector;
    const result = prepareResult(out, length, signatureOf(vector));
    for (let i = 0; i < length; i++) result[i] = ceilDivide(vector[i] as number, divisor);
    return result;
  },
  ceilDivideFloat(vector, divisor, out) {
    vector = readable(vector);
    const { length } = vector;
    const result = prepareResult(out, length, signatureOf(vector));
    for (let i = 0; i < length; i++) result[i] = ceilDivideFloat(vector[i] as number, divisor);
    return result;
  },
  roundUp(vector, step, out) {
    vector = readable(vector);
    step = readable(step);
    const { length } = vector;
    const result = prepareResult(out, length, commonSignature(vector, step));
    for (let i = 0; i < length; i++) result[i] = roundUpIfStep(vector[i] as number, step[i] as number);
    return result;
  },
  roundDown(vector, step, out) {
    vector = readable(vector);
    step = readable(step);
    const { length } = vector;
    const result = prepareResult(out, length, commonSignature(vector, step));
    for (let i = 0; i < length; i++) result[i] = roundDownIfStep(vector[i] as number, step[i] as number);
    return result;
  },
  scaleAndRoundUp(vector, factor, step, out) {
    vector = readable(vector);
    step = readable(step);
    const { length } = vector;
    const result = prepareResult(out, length, commonSignature(vector, step));
    for (let i = 0; i < length; i++) {
      const scaled = truncateToQuantity(Math.ceil(Math.fround((vector[i] as number) * factor)));
      result[i] = roundUpIfStep(scaled, step[i] as number);
    }
    return result;
  },
  // Only in this method does Hadoop stay in double precision, and give zero for a step of zero.
  scaleEachAndRoundUp(vector, factors, step, out) {
    vector = readable(vector);
    step = readable(step);
    const { length } = vector;
    const result = prepareResult(out, length, commonSignature(vector, step));
    if (factors.length !== length)
      throw new RangeError(`${factors.length} factors cannot scale ${length} resource types`);
    for (let i = 0; i < length; i++) {
      const scaled = truncateToQuantity(Math.ceil((vector[i] as number) * (factors[i] as number)));
      result[i] = roundUpToStep(scaled, step[i] as number);
    }
    return result;
  },
  scaleAndRoundDown(vector, factor, step, out) {
    vector = readable(vector);
    step = readable(step);
    const { length } = vector;
    const result = prepareResult(out, length, commonSignature(vector, step));
    for (let i = 0; i < length; i++) {
      result[i] = roundDownIfStep(truncateToQuantity((vector[i] as number) * factor), step[i] as number);
    }
    return result;
  },
  normalize(request, minimum, maximum, step, out) {
    request = readable(request);
    minimum = readable(minimum);
    maximum = readable(maximum);
    step = readable(step);
    const { length } = request;
    const signature = extendSignature(commonSignature(request, minimum), length, maximum);
    const result = prepareResult(out, length, extendSignature(signature, length, step));
    for (let i = 0; i < length; i++) {
      const raised = Math.max(request[i] as number, minimum[i] as number);
      result[i] = Math.min(roundUpIfStep(raised, step[i] as number), maximum[i] as number);
    }
    return result;
  },
  anyZero: (vector) => vector.includes(0),
  allZero: isNone,
  anyPositive: (vector) => readable(vector).some(isPositive),
  allPositive: (vector) => vector.every(isPositive),
});

function roundUpIfStep(quantity: number, step: number): number {
  return step === 0 ? quantity : roundUpToStep(quantity, step);
}

function roundDownIfStep(quantity: number, step: number): number {
  return step === 0 ? quantity : roundDownToStep(quantity, step);
}

function isPositive(quantity: number): boolean {
  return quantity > 0;
}
