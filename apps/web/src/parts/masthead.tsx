import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export function Masthead({ children }: { children?: ComponentChildren }) {
  const [isDark, setDark] = useState(() => matchMedia("(prefers-color-scheme: dark)").matches);
  const toggle = () => {
    document.documentElement.style.colorScheme = isDark ? "light" : "dark";
    setDark(!isDark);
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
