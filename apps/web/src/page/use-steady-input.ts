import { useEffect, useRef } from "preact/hooks";

/**
 * Keeps what is being typed in sight while the returned element changes its height. On a narrow window the answer
 * stands above the form, and would push it away.
 */
export function useSteadyInput() {
  const answer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal, passive: true, capture: true };
    let typedIn: Element | null = null;
    const note = ({ target }: Event) => {
      typedIn = target instanceof Element ? target.closest("form .editor, form .field") : null;
    };
    for (const name of ["keydown", "input"]) addEventListener(name, note, options);
    for (const name of ["wheel", "touchmove", "pointerdown"]) addEventListener(name, () => (typedIn = null), options);
    const observer = new ResizeObserver(() => typedIn?.scrollIntoView({ block: "nearest" }));
    observer.observe(answer.current as HTMLDivElement);
    return () => {
      stop.abort();
      observer.disconnect();
    };
  }, []);
  return answer;
}
