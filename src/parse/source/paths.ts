/** Where `path` leads from the file `importer`. Either may be a URL. */
export function joinPath(importer: string, path: string): string {
  const [from, to] = [importer.replaceAll("\\", "/"), path.replaceAll("\\", "/")];
  const isUrl = (text: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(text);
  if (isUrl(to)) return to;
  if (isUrl(from) && URL.canParse(to, from)) return new URL(to, from).href;
  const joined = /^(?:[a-z]:)?\//i.test(to) ? to : from.slice(0, from.lastIndexOf("/") + 1) + to;
  const parts: string[] = [];
  for (const part of joined.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return (joined.startsWith("/") ? "/" : "") + parts.join("/");
}

/** The way to `path` from the folder of the file `from`. */
export function relativePath(from: string, path: string): string {
  const [folders, parts] = [joinPath("", from).split("/").slice(0, -1), joinPath("", path).split("/")];
  const differs = folders.findIndex((folder, index) => folder !== parts[index]);
  const shared = differs < 0 ? folders.length : differs;
  return "../".repeat(folders.length - shared) + parts.slice(shared).join("/");
}
