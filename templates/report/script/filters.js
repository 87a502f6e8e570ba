/** The controls that change the filters. */
import { all } from "./elements.js";
import { currentPage } from "./show-view.js";
import { changeView, NO_FILTERS, view } from "./view.js";

const control = (name) => all(`.filters [name=${name}]`).find((one) => one.checkVisibility());

function filter(changes) {
  changeView({ ...changes, target: currentPage().id });
  scrollTo(0, 0);
}

function filterOnlyBy(name, value) {
  filter({ ...NO_FILTERS, [name]: value });
  control(name)?.focus();
}

export function setUpFilters() {
  for (const bar of all(".filters")) {
    bar.addEventListener("input", ({ target: { name, value } }) => {
      const endsSearch = name === "text" && value.trim() === "";
      filter({ [name]: value, ...(endsSearch && { field: "", only: "" }) });
    });
  }
  const onClick = (selector, act) => {
    for (const button of all(selector)) button.addEventListener("click", () => act(button.value));
  };
  onClick(".clear", () => filterOnlyBy("text", ""));
  onClick(".map button", (folder) => filterOnlyBy("folder", folder));
  onClick(".fields button", (field) => filter({ field: view.field === field ? "" : field }));

  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target.closest(".finder")) filterOnlyBy("text", "");
    if (event.key !== "/" || event.target.matches("input, select, textarea") || !control("text")) return;
    event.preventDefault();
    control("text").select();
    control("text").focus();
  });
}
