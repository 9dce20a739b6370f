const PLUS = 43;
const MINUS = 45;
export const ZERO = 48;
export const NINE = 57;
const LOWER_D = 100;
const LOWER_E = 101;
const LOWER_CASE_BIT = 32;
/** Nine digits fit an int32. */
const LIMB_DIGITS = 9;
/** The powers of ten that a double holds exactly. */
const EXACT_POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
/** Beyond this exponent, the error terms of the product would underflow. */
const MAX_EXPONENT = 280;
/** Each power of ten as the sum of two doubles, worked out when it is first needed. */
const POWERS = new Float64Array(2 * (2 * MAX_EXPONENT + 1));
/** Covers the dropped digits, 2^-86, and the rounding of the two-double arithmetic. */
const RELATIVE_ERROR = 2 ** -80;
const SPLITTER = 2 ** 27 + 1;

/**
 * Reads the decimal number at `start` into `target[index]`, correctly rounded, and returns the position after it.
 * Returns -1 if there is none, or in the rare case that its rounding cannot be told without more digits.
 */
export function scanNumber(
  bytes: Uint8Array,
  start: number,
  point: number,
  target: Float64Array,
  index: number,
): number {
  // Signs come at random, so a branch on them would often be mispredicted.
  const minus = +(bytes[start] === MINUS);
  const first = start + minus + +(bytes[start] === PLUS);
  let at = first;
  let byte = bytes[at] ?? 0;
  let pointAt = -1;
  let high = 0;
  for (; high < 1e8; byte = bytes[++at] ?? 0) {
    if (byte >= ZERO && byte <= NINE) high = (high * 10 + byte - ZERO) | 0;
    else if (byte === point && pointAt < 0) pointAt = at;
    else break;
  }
  if (at - first === (pointAt < 0 ? 0 : 1)) return -1;
  const decimals = pointAt < 0 ? 0 : at - pointAt - 1;
  // Most numbers end here. A letter from D on may start an exponent. This function must stay short for V8 to inline it.
  if (high >= 1e8 || byte >= LOWER_D - LOWER_CASE_BIT || decimals > 22)
    return scanRest(bytes, at, point, pointAt, high, 1 - 2 * minus, target, index);
  target[index] = (1 - 2 * minus) * (high / (EXACT_POWERS[decimals] ?? 0));
  return at;
}

/** Goes on from `start`, where `high` holds the first nine significant digits or all that there are. */
function scanRest(
  bytes: Uint8Array,
  start: number,
  point: number,
  pointSeenAt: number,
  high: number,
  sign: number,
  target: Float64Array,
  index: number,
): number {
  let at = start;
  let byte = bytes[at] ?? 0;
  let pointAt = pointSeenAt;
  // The next nine digits, nine more, and how many follow the first nine.
  let middle = 0;
  let low = 0;
  let further = 0;
  for (; further < LIMB_DIGITS && byte >= ZERO && byte <= NINE; byte = bytes[++at] ?? 0, further++)
    middle = (middle * 10 + byte - ZERO) | 0;
  for (; ; byte = bytes[++at] ?? 0) {
    if (byte < ZERO || byte > NINE) {
      if (byte !== point || pointAt >= 0) break;
      pointAt = at;
    } else if (further++ < LIMB_DIGITS) middle = (middle * 10 + byte - ZERO) | 0;
    else if (further <= 2 * LIMB_DIGITS) low = (low * 10 + byte - ZERO) | 0;
  }
  let exponent = pointAt < 0 ? 0 : (pointAt + 1 - at) | 0;

  // Fortran writes D for E.
  if ((byte | LOWER_CASE_BIT) === LOWER_E || (byte | LOWER_CASE_BIT) === LOWER_D) {
    byte = bytes[++at] ?? 0;
    const isNegative = byte === MINUS;
    if (isNegative || byte === PLUS) byte = bytes[++at] ?? 0;
    const firstDigit = at;
    let written = 0;
    for (; byte >= ZERO && byte <= NINE && written < 1e6; byte = bytes[++at] ?? 0) written = written * 10 + byte - ZERO;
    if (at === firstDigit) return -1;
    exponent += isNegative ? 0 - written : written;
  }

  // Exact, since 10^9 is 5^9, below 2^21, times a power of two.
  const upper = high * (EXACT_POWERS[Math.min(further, LIMB_DIGITS)] ?? 0);
  const whole = upper + middle;
  if (further <= 6 && exponent >= -22 && exponent <= 22) {
    // Up to 15 digits, both operands are exact, so the one rounding is the right one (Clinger, 1990).
    target[index] =
      sign * (exponent < 0 ? whole / (EXACT_POWERS[-exponent] ?? 0) : whole * (EXACT_POWERS[exponent] ?? 0));
    return at;
  }
  const lowDigits = further > LIMB_DIGITS ? further - LIMB_DIGITS : 0;
  exponent += lowDigits;
  if (exponent < -MAX_EXPONENT || exponent > MAX_EXPONENT) return -1;
  const rest = middle - (whole - upper) + (low === 0 ? 0 : low / (EXACT_POWERS[Math.min(LIMB_DIGITS, lowDigits)] ?? 0));

  const slot = 2 * (exponent + MAX_EXPONENT);
  if (POWERS[slot] === 0) fillPower(exponent, slot);
  const power = POWERS[slot] ?? 0;
  const product = whole * power;
  // The product's rounding error, exactly, from halves of 26 bits (Dekker, 1971).
  const wholeTop = whole * SPLITTER - (whole * SPLITTER - whole);
  const powerTop = power * SPLITTER - (power * SPLITTER - power);
  const wholeEnd = whole - wholeTop;
  const powerEnd = power - powerTop;
  const error = wholeTop * powerTop - product + wholeTop * powerEnd + wholeEnd * powerTop + wholeEnd * powerEnd;
  const tail = error + whole * (POWERS[slot + 1] ?? 0) + rest * power;
  const value = product + (tail + product * RELATIVE_ERROR);
  if (value !== product + (tail - product * RELATIVE_ERROR)) return -1;
  target[index] = sign * value;
  return at;
}

function fillPower(exponent: number, slot: number): void {
  const nearest = Number(`1e${exponent}`);
  // In fixed point, with 120 bits below the power's leading one.
  const bits = Math.ceil(Math.max(0, -exponent) * Math.log2(10));
  const one = 1n << BigInt(bits + 120);
  const ten = 10n ** BigInt(Math.abs(exponent));
  const exact = exponent < 0 ? one / ten : one * ten;
  const held = exponent < 0 ? BigInt(nearest * 2 ** bits * 2 ** 120) : BigInt(nearest) * one;
  POWERS[slot] = nearest;
  POWERS[slot + 1] = Number(exact - held) / 2 ** 120 / 2 ** bits;
}
