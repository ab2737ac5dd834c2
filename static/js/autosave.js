// Fields that save themselves. While one holds unsaved text, no update may touch it.

const fieldOf = (element) => element.closest?.(".autosave");
const inputOf = (field) => field.querySelector("[name=value]");
const outcomeOf = (field) => field.querySelector(".outcome");
const save = (field) => htmx.trigger(inputOf(field), "save");
const unsaved = () => document.querySelectorAll(".autosave[data-unsaved]");

function refuse(field, message) {
  field.dataset.refused = "";
  const error = Object.assign(document.createElement("p"), { className: "error", textContent: message });
  outcomeOf(field).replaceChildren(error);
}

document.addEventListener("input", ({ target }) => {
  const field = fieldOf(target);
  if (!field) return;
  field.dataset.unsaved = "";
  document.documentElement.dataset.save = "saving";
  if (!field.querySelector(".conflict")) outcomeOf(field).textContent = "";
});

// Read as the request leaves, since the one before it may have only just been answered.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const field = fieldOf(ctx.sourceElement);
  if (!field) return;
  ctx.request.body.set("was", field.dataset.was);
  ctx.request.body.set("value", inputOf(field).value);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const field = fieldOf(ctx.sourceElement);
  if (!field) return;
  const explained = ctx.text && ctx.response.headers.get("Content-Type")?.startsWith("text/plain");
  if (explained && ctx.response.status >= 500) {
    refuse(field, `${ctx.text} Your text is kept here.`);
  } else if (ctx.text === undefined || ctx.response.status >= 500) {
    refuse(field, "Not saved yet. Your text is kept, and is sent when the connection is back.");
  } else if (ctx.response.status === 409) {
    field.dataset.refused = "";
    // Leaving the field saves again, and must not replace the button that is being pressed.
    const theirs = field.querySelector(".conflict")?.dataset.was;
    if (!theirs || !ctx.text.includes(`data-was="${theirs}"`)) outcomeOf(field).innerHTML = ctx.text;
  } else if (ctx.response.status >= 400) {
    refuse(field, `Not saved. ${ctx.text}`);
  } else {
    field.dataset.was = ctx.response.headers.get("Text-Digest");
    delete field.dataset.refused;
    if (inputOf(field).value !== ctx.request.body.get("value")) return;
    delete field.dataset.unsaved;
    // A morph compares with the default, and so must find the saved text there.
    inputOf(field).defaultValue = inputOf(field).value;
    outcomeOf(field).textContent = "Saved";
  }
});

document.addEventListener("click", ({ target }) => {
  const choice = target.closest("[data-settle]");
  if (!choice) return;
  const field = fieldOf(choice);
  field.dataset.was = choice.closest(".conflict").dataset.was;
  if (choice.dataset.settle === "theirs") inputOf(field).value = field.querySelector("[data-theirs]").textContent;
  save(field);
});

document.addEventListener("reconnected", () => unsaved().forEach(save));
document.addEventListener("visibilitychange", () => unsaved().forEach(save));

// A link waits for the text to be saved, so that changing tabs mid-sentence loses nothing.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([hx-get])");
  if (!link || !unsaved().length || document.querySelector("[data-refused]")) return;
  event.preventDefault();
  unsaved().forEach(save);
  const waiting = setInterval(() => {
    if (unsaved().length && !document.querySelector("[data-refused]")) return;
    clearInterval(waiting);
    location.assign(link.href);
  }, 30);
});

addEventListener("beforeunload", (event) => {
  if (unsaved().length) event.preventDefault();
});
