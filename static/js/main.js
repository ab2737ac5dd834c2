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
