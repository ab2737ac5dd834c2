// A browser sends all of a file before it reads the server's refusal, so too large a one stops here.

document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  const over = target.files[0]?.size > Number(mostBytes);
  if (over) target.value = "";
  target.setCustomValidity(over ? tooLarge : "");
  if (over) target.reportValidity();
});
