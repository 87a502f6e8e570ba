/* Pages, filters, the theme and copying. Without this script every page shows, and rules still open. */

const pages = [...document.querySelectorAll(".page")];

function showPage() {
  const target = document.getElementById(location.hash.slice(1));
  const shown = target?.closest(".page") ?? pages[0];
  for (const page of pages) page.hidden = page !== shown;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${shown.id}` ? "page" : "false");
  }
  dispatchEvent(new Event("pagechange"));
  return target && target !== shown ? target : shown.querySelector("h1");
}

function setUpFilters(page) {
  const controls = [...page.querySelectorAll(".filters [name]")];
  const control = (name) => controls.find((one) => one.name === name);
  const status = page.querySelector("[role=status]");
  const total = status.textContent;
  const rules = [...page.querySelectorAll(".rule")].map((element) => {
    const facets = JSON.parse(element.dataset.facets);
    return { element, ...facets, text: facets.text.toLowerCase() };
  });

  function apply() {
    const { text, concern, severity, folder } = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    const words = text.toLowerCase().split(/\s+/);
    const passes = (rule) =>
      words.every((word) => rule.text.includes(word)) &&
      (!concern || rule.concern === concern) &&
      (!severity || rule.severity === severity) &&
      (!folder || rule.folders.includes(folder));
    for (const rule of rules) rule.element.hidden = !passes(rule);
    const count = rules.filter(passes).length;
    status.textContent = count === rules.length ? total : `${count} of ${total}`;
    page.querySelector(".empty").hidden = count > 0;
  }

  function filterOnlyBy(name, value) {
    for (const one of controls) one.value = one.name === name ? value : "";
    apply();
    control(name).focus();
  }

  page.querySelector(".filters").addEventListener("input", apply);
  page.querySelector(".clear").addEventListener("click", () => filterOnlyBy("text", ""));
  for (const button of page.querySelectorAll(".map button")) {
    button.addEventListener("click", () => filterOnlyBy("folder", button.value));
  }
}

function setUpTheme(button) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const choose = (dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    button.textContent = dark ? "Light theme" : "Dark theme";
    dispatchEvent(new Event("themechange"));
  };
  button.addEventListener("click", () => choose(root.dataset.theme !== "dark"));
  system.addEventListener("change", () => choose(system.matches));
  choose(system.matches);
}

function setUpCopy(button) {
  const command = button.previousElementSibling;
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection().selectAllChildren(command);
      button.textContent = "Selected";
    }
    setTimeout(() => {
      button.textContent = label;
    }, 1500);
  });
}

addEventListener("hashchange", () => {
  const heading = showPage();
  heading.focus();
  heading.scrollIntoView();
});
addEventListener("keydown", (event) => {
  const field = document.querySelector(".page:not([hidden]) [name=text]");
  if (event.key !== "/" || !field || event.target.matches("input, select")) return;
  event.preventDefault();
  field.focus();
});

showPage();
pages.filter((page) => page.querySelector(".filters")).forEach(setUpFilters);
document.querySelectorAll(".copy").forEach(setUpCopy);
setUpTheme(document.querySelector(".theme"));
