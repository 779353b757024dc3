// Few messages have a table, so what reads one is fetched with the first.
export { gfmTableFromMarkdown } from "mdast-util-gfm-table";
export { gfmTable } from "micromark-extension-gfm-table";
