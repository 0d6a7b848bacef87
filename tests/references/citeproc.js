// Formats CSL-JSON with citeproc-js, the engine in Zotero.
// Reads { style, lists }, and prints for each list of items their references and citations, as text.
const CSL = require("citeproc");
const locales = require("@citation-js/plugin-csl/lib/locales.json");

const { style, lists } = JSON.parse(require("fs").readFileSync(0, "utf8"));
let items = {};
const engine = new CSL.Engine(
  { retrieveLocale: (name) => locales[name] ?? locales["en-US"], retrieveItem: (id) => items[id] },
  style,
  "en-US",
  true,
);
engine.setOutputFormat("text");

const results = lists.map((list, n) => {
  // The engine remembers an item by its id, and two files may share a key.
  items = Object.fromEntries(list.map((item) => [`${n} ${item.id}`, { ...item, id: `${n} ${item.id}` }]));
  engine.updateItems(Object.keys(items));
  const [{ entry_ids: ids }, texts] = engine.makeBibliography();
  return ids.map(([id], at) => ({
    id: id.replace(/^\d+ /, ""),
    reference: texts[at].trim(),
    citation: engine.makeCitationCluster([{ id }]),
  }));
});
process.stdout.write(JSON.stringify(results));
