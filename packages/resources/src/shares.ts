import { asJavaLong, compareNumbers } from "./quantity.js";
import { arePairs, commonSignature, extendSignature, readable } from "./storage.js";
import { commonLength, fitsIn, isNone, requireSameTypes, type Vector } from "./vector.js";

/**
 * The largest fraction of the cluster that a vector holds of any one type. Types that the cluster lacks are ignored,
 * and the result is never negative.
 *
 * @example
 * ```ts
 * dominantShare([65536, 16], [4096, 4]); // 0.25: a quarter of the vcores
 * ```
 */
export function dominantShare(cluster: Vector, vector: Vector): number {
  cluster = readable(cluster);
  vector = readable(vector);
  if (!arePairs(cluster, vector)) return largestOfManyShares(cluster, vector);
  const memory = cluster[0] as number;
  const vcores = cluster[1] as number;
  const ofMemory = (vector[0] as number) / memory;
  const ofVcores = (vector[1] as number) / vcores;
  // A type that the cluster lacks, or an unbounded quantity, leaves this sum without a finite value.
  if (!Number.isFinite(memory + vcores + ofMemory + ofVcores)) return largestOfManyShares(cluster, vector);
  return larger(larger(ofMemory, ofVcores), 0);
}

function largestOfManyShares(cluster: Vector, vector: Vector): number {
  const length = commonLength(cluster, vector);
  let largest = 0;
  for (let i = 0; i < length; i++) {
    const total = cluster[i] as number;
    if (total !== 0) largest = Math.max(largest, shareOf(vector[i] as number, total));
  }
  return largest;
}

/** Compares two vectors by their largest share of the cluster. On a tie the next largest share decides, and so on. */
export function compareShares(cluster: Vector, a: Vector, b: Vector): number {
  cluster = readable(cluster);
  a = readable(a);
  b = readable(b);
  if (cluster.length !== 2 || !arePairs(a, b)) return compareManyShares(cluster, a, b);
  const memory = cluster[0] as number;
  const vcores = cluster[1] as number;
  const memoryOfA = (a[0] as number) / memory;
  const vcoresOfA = (a[1] as number) / vcores;
  const memoryOfB = (b[0] as number) / memory;
  const vcoresOfB = (b[1] as number) / vcores;
  if (!Number.isFinite(memory + vcores + memoryOfA + vcoresOfA + memoryOfB + vcoresOfB))
    return compareManyShares(cluster, a, b);
  const largerOfA = larger(memoryOfA, vcoresOfA);
  const largerOfB = larger(memoryOfB, vcoresOfB);
  if (largerOfA !== largerOfB) return largerOfA > largerOfB ? 1 : -1;
  return compareNumbers(Math.min(memoryOfA, vcoresOfA), Math.min(memoryOfB, vcoresOfB));
}

/**
 * Compares without sorting or allocating. Each pass finds the largest share that is below the previous pass's, and
 * counts how often each vector has that share. The first pass nearly always decides.
 */
function compareManyShares(cluster: Vector, a: Vector, b: Vector): number {
  extendSignature(commonSignature(a, b), a.length, cluster);
  const { length } = cluster;
  let ceiling = Infinity;
  for (;;) {
    let top = -Infinity;
    let surplusOfA = 0;
    for (let i = 0; i < length; i++) {
      const total = cluster[i] as number;
      const ofA = a[i] as number;
      const ofB = b[i] as number;
      // A share that both vectors have cannot change the order.
      if (total === 0 || ofA === ofB) continue;
      const shareOfA = shareOf(ofA, total);
      const shareOfB = shareOf(ofB, total);
      if (shareOfA < ceiling && shareOfA >= top) {
        surplusOfA = shareOfA > top ? 1 : surplusOfA + 1;
        top = shareOfA;
      }
      if (shareOfB < ceiling && shareOfB >= top) {
        surplusOfA = shareOfB > top ? -1 : surplusOfA - 1;
        top = shareOfB;
      }
    }
    if (surplusOfA !== 0) return surplusOfA > 0 ? 1 : -1;
    if (top === -Infinity) return isNone(cluster) ? compareWithoutCluster(a, b) : 0;
    ceiling = top;
  }
}

export function compareDominantShares(cluster: Vector, a: Vector, b: Vector): number {
  if (isNone(cluster)) return compareWithoutCluster(a, b);
  requireSameTypes(a, b);
  return compareNumbers(dominantShare(cluster, a), dominantShare(cluster, b));
}

/**
 * For an empty cluster. A vector that is larger in one type and smaller in another ties, so this order is not total.
 */
function compareWithoutCluster(a: Vector, b: Vector): number {
  return Number(fitsIn(b, a)) - Number(fitsIn(a, b));
}

/** `Math.max` takes twice as long, since it must look for NaN and for -0. */
function larger(a: number, b: number): number {
  if (a > b) return a;
  return b;
}

function shareOf(quantity: number, total: number): number {
  return asJavaLong(quantity) / asJavaLong(total);
}
