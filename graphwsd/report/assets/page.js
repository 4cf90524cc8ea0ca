// The list of words. The script before this one gives `showWord` and `senseSizes` for the page's kind.

const LISTED = 200;
const words = JSON.parse(document.getElementById("data").textContent);
const [search, which, list, found] = ["search", "which", "words", "found"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const address = (word) => `#${encodeURIComponent(word.lemma)}/${encodeURIComponent(word.pos ?? "")}`;
const fold = (text) => text.normalize("NFC").toLowerCase();
const folded = new Map(words.map((word) => [word, fold(word.lemma)]));
const hasSeveral = (word) => senseSizes(word).length > 1;
const SELECTIONS = {
  "All words": () => true,
  "Words with several senses": hasSeveral,
  "Senses that the lexicon lacks": (word) => word.views?.clusters?.some(fitsNoSense),
};
let current;

/** The word itself comes first, then words that start so, then words that hold it. */
function matching() {
  const wanted = fold(search.value.trim());
  const rank = (word) => (folded.get(word) === wanted ? 0 : folded.get(word).startsWith(wanted) ? 1 : 2);
  return words
    .filter((word) => folded.get(word).includes(wanted) && SELECTIONS[which.value](word))
    .sort((a, b) => rank(a) - rank(b));
}

function link(word) {
  const bar = senseSizes(word).map(({ size, colour }) => el("i", { style: `flex: ${size}; background: ${colour}` }));
  return el(
    "a",
    { href: address(word), ariaCurrent: word === current },
    el("span", {}, word.lemma, " ", el("small", {}, word.pos)),
    el("small", {}, number(word.size)),
    el("span.bar", {}, bar),
  );
}

function showList() {
  const matches = matching();
  list.replaceChildren(...matches.slice(0, LISTED).map(link));
  found.textContent =
    counted(matches.length, "word") + (matches.length > LISTED ? `. Search to see past the first ${LISTED}.` : "");
}

/** Replace what is shown. A plot holds on to the window until it is purged. */
function show(...content) {
  main.querySelectorAll(".js-plotly-plot").forEach((element) => Plotly.purge(element));
  main.replaceChildren(...content.flat().filter(Boolean));
  tip.hidden = true;
}

function followAddress() {
  current = words.find((word) => address(word) === location.hash) ?? words.find(hasSeveral) ?? words[0];
  for (const item of list.children) item.ariaCurrent = item.hash === address(current);
  showWord(current);
  scrollTo(0, 0);
}

for (const [name, selects] of Object.entries(SELECTIONS)) if (words.some(selects)) which.append(el("option", {}, name));
search.oninput = which.onchange = showList;
search.onkeydown = (event) => event.key === "Enter" && !event.isComposing && list.firstChild?.click();
onhashchange = followAddress;
showList();
followAddress();
