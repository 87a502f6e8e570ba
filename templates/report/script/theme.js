import { recall, remember } from "./storage.js";

/** The system's theme, until the reader chooses the other. */
export function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const button = document.querySelector(".theme");
  const ofSystem = () => (system.matches ? "dark" : "light");
  const show = (theme) => {
    root.dataset.theme = theme;
    button?.replaceChildren(theme === "dark" ? "Light theme" : "Dark theme");
    dispatchEvent(new Event("themechange"));
  };
  const showChosen = () => show(recall("theme") ?? ofSystem());

  button?.addEventListener("click", () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    remember("theme", theme === ofSystem() ? null : theme);
    show(theme);
  });
  system.addEventListener("change", showChosen);
  showChosen();
}
