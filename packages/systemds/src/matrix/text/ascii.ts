// The bytes that the fast paths compare with. A bundler inlines a constant only from a file that has no imports.
export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
/** No byte equals this. */
export const NO_BYTE = -1;
