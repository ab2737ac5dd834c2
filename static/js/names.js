// Suggests dossiers under a field that takes a name (data-names) or a list of them
// (data-several), or under the editor after [[.

const box = Object.assign(document.createElement("div"), { className: "chips suggested", role: "group", ariaLabel: "Suggestions" });
let field;
let asked = 0;

// What has been typed of a name, and the part of the field that the whole name will replace.
function nameIn(target) {
  const { value, selectionStart: caret } = target;
  if ("several" in target.dataset) {
    const typed = value.slice(0, caret).match(/[^,;\n[]{0,120}$/)[0].trimStart();
    return typed ? { address: target.dataset.names, typed, from: caret - typed.length, to: caret, end: "" } : null;
  }
  if (target.dataset.names) return { address: target.dataset.names, typed: value, from: 0, to: value.length, end: "" };
  const address = target.matches("[data-editor]") && document.getElementById("page").dataset.links;
  const typed = address ? value.slice(0, caret).match(/\[\[([^[\]|\n]{0,120})$/)?.[1] : undefined;
  if (typed === undefined) return null;
  const rest = value.slice(caret).match(/^[^[\]\n]*\]\]/)?.[0] ?? "";
  return { address, typed, from: caret - typed.length, to: caret + rest.length, end: "]]" };
}

function close() {
  asked++;
  box.remove();
}

function choose(name) {
  const place = nameIn(field);
  field.focus();
  if (place) field.setRangeText(name + place.end, place.from, place.to, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
  close();
}

document.addEventListener("input", async ({ target }) => {
  const place = nameIn(target);
  if (!place) return close();
  const mine = ++asked;
  const url = new URL(place.address, location.href);
  url.searchParams.set("name", place.typed);
  if (place.end) url.searchParams.set("link", "1");
  // Without suggestions, the name can still be typed out.
  const { names } = await fetch(url).then((response) => response.json()).catch(() => ({ names: [] }));
  if (mine !== asked) return;
  field = target;
  box.replaceChildren(...names.map((name) => Object.assign(document.createElement("button"), { type: "button", textContent: name })));
  field.after(box);
  box.scrollIntoView({ block: "nearest" });
});

document.addEventListener("submit", close);
box.addEventListener("mousedown", (event) => event.preventDefault()); // a phone keeps its keyboard up
box.addEventListener("click", ({ target }) => target.matches("button") && choose(target.textContent));
