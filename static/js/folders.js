// A form sends no paths, and a server takes few files at a time. So the files of a folder go end
// to end as one, with a list of their paths and sizes. What would only be skipped is just listed.

// Puts them in the body, or returns why not.
export function bundle(form, body) {
  const fields = [...form.querySelectorAll("[type=file]")];
  const files = fields.flatMap((field) => [...field.files]);
  const { bundles: endings, mostInAll, tooLarge } = form.querySelector("[data-bundles]").dataset;
  const [parts, listing] = [[], new Map()];
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    const ending = endings.split(" ").find((each) => path.toLowerCase().endsWith(each));
    const dotFolder = !ending?.includes("/") && path.match(/^.*?\/\.[^/]*\//)?.[0];
    const wanted = ending && !dotFolder;
    if (listing.has(path)) continue;
    if (wanted) parts.push(file);
    listing.set(dotFolder ? `${dotFolder}…` : path, wanted ? file.size : 0);
  }
  const isZip = files.length === 1 && /\.zip$/i.test(files[0].name);
  const whole = isZip ? files[0] : new File(parts, "bundle");
  if (whole.size > Number(mostInAll)) return tooLarge;
  for (const field of fields) body.delete(field.name);
  body.set("file", whole);
  body.set("listing", isZip ? "" : JSON.stringify([...listing]));
}
