// A catalogue under a name's box: typing narrows the list, and a tap on a row fills in the name.

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

document.addEventListener("input", ({ target }) => {
  const catalogue = target.closest("[data-catalogue]");
  if (!catalogue) return;
  target.form.querySelector("[data-offers]")?.remove(); // they were for the name as it was
  const typed = plain(target.value).trim();
  const rows = [...catalogue.querySelectorAll("button")];
  const chosen = rows.find((row) => plain(row.value) === typed);
  const words = typed.split(/\s+/);
  for (const row of rows) {
    row.setAttribute("aria-pressed", row === chosen);
    // Once one is chosen the rest stay as they are, so that nothing moves under the thumb.
    if (!chosen || row === chosen) row.parentElement.hidden = !words.every((word) => plain(row.textContent).includes(word));
  }
});

document.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-catalogue] button");
  if (!row) return;
  const box = row.closest("[data-catalogue]").querySelector("input");
  box.value = row.value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
