import "./autosave.js";
import "./awake.js";
import "./names.js";
import "./print.js";
import "./requests.js";
import "./speech.js";
import "./stream.js";
import { localise } from "./regions.js";

localise(document);

document.addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-select]")) target.select();
});

// What drops down over a page closes at a tap elsewhere, or on Escape.
function closeDrops(except) {
  for (const drop of document.querySelectorAll("[data-drops][open]")) drop.open = drop.contains(except);
}
document.addEventListener("click", ({ target }) => target.closest("dialog") || closeDrops(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeDrops(null));
