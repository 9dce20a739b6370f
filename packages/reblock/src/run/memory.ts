/**
 * Memory that other threads can see if `isShared`. A browser has such memory only on some pages, and a thread that saw
 * it may hold it for long. So share memory only if there are other threads, and reuse it.
 */
export function allocateBytes(bytes: number, isShared: boolean): ArrayBufferLike {
  return isShared ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
}
