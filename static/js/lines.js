// A box for one line (data-line) is a textarea, because an input would join a pasted list into one.

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !box.matches("[data-line]")) return;
  event.preventDefault();
  if (box.value.trim()) box.form.querySelector("[type=submit]").click();
});
