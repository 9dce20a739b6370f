import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

type Theme = "light" | "dark";

interface Props {
  readonly children?: ComponentChildren;
  /** By default the system's. */
  readonly firstTheme?: string;
  onTheme?(theme: Theme): void;
}

export function Masthead({ children, firstTheme, onTheme }: Props) {
  const [theme, setTheme] = useState(firstTheme);
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
  }, [theme]);
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const toggle = () => {
    setTheme(isDark ? "light" : "dark");
    onTheme?.(isDark ? "light" : "dark");
  };
  return (
    <header class="masthead">
      <span class="brand">Plancast</span>
      {children}
      <button type="button" class="quiet" onClick={toggle}>
        {isDark ? "Light theme" : "Dark theme"}
      </button>
    </header>
  );
}
