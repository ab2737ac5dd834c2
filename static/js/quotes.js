// New lines within a quotation get its ">". A text is saved as it is typed, so a blank line in a
// [!secret] callout would otherwise send the rest of it to the players.

function insert(event, words) {
  const box = event.target;
  if (!box.matches?.("textarea[data-editor]") || !words.includes("\n")) return;
  const before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  // At the very start of a line, it is within a quotation only if the line above is too.
  const quoted = line || !/^[ \t]*>/.test(after) ? line : before.slice(0, -1).split("\n").pop();
  const marks = quoted.match(/^[ \t]*>[ \t>]*/)?.[0];
  if (!marks) return;
  let text = line ? words.replaceAll("\n", `\n${marks}`) : words.replace(/[^\n]*\n/g, (each) => marks + each);
  if (words === "\n" && line === marks && /^(\n(?![ \t]*>)|$)/.test(after)) {
    box.setSelectionRange(before.length - line.length, box.selectionEnd); // Enter on its empty last line ends it
    text = words;
  }
  event.preventDefault();
  document.execCommand("insertText", false, text); // unlike setting the value, it can be undone
}

document.addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && insert(event, "\n"));
document.addEventListener("paste", (event) => insert(event, event.clipboardData.getData("text").replaceAll("\r", "")));
