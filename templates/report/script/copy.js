import { all } from "./elements.js";

const CONFIRMATION_MS = 1500;

/** A button copies the command beside it. The tray's has none, and copies that of the decisions. */
export function setUpCopyButtons() {
  for (const button of all(".copy")) {
    const command = (button.closest(".command") ?? document.querySelector("#decisions .command")).querySelector("code");
    const label = button.textContent;
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(command.textContent);
        button.textContent = "Copied";
      } catch {
        // A page served over plain HTTP has no clipboard.
        if (button.closest(".tray")) button.previousElementSibling.click();
        getSelection().selectAllChildren(command);
        button.textContent = "Selected";
      }
      setTimeout(() => button.replaceChildren(label), CONFIRMATION_MS);
    });
  }
}
