// The list of words, and showing the state. The script before this one is for the page's kind. It gives `SELECTIONS`,
// `senseSizes`, `hasSeveral`, `titleOf` and `showWord`, which may return a function that follows the smaller settings.

const LISTED = 200;
const { words } = data;
const [search, which, list, found] = ["search", "which", "words", "found"].map((id) => document.getElementById(id));
const fold = (text) => text.normalize("NFC").toLowerCase();
const folded = new Map(words.map((word) => [word, fold(word.lemma)]));
const selections = SELECTIONS.filter(({ holds }) => words.some(holds));
const firstWord = words.find(hasSeveral) ?? words[0];
let shown = {};
let listed, update;

const selection = () => selections.find(({ key }) => key === state.which) ?? selections[0];

/** Another word keeps the list and the way of looking, but not what was picked among this word's lines. */
function addressOfWord({ lemma, pos }) {
  const { find, which, view, order, wrap } = state;
  return addressOf({ lemma, pos, find, which, view, order, wrap });
}

function chosenWord() {
  const namesakes = words.filter((word) => word.lemma === state.lemma);
  return namesakes.find((word) => (word.pos ?? "") === state.pos) ?? (state.pos ? undefined : namesakes[0]);
}

/** The word itself comes first, then words that start so, then words that hold it. */
function matching() {
  const wanted = fold(state.find.trim());
  const rank = (word) => (folded.get(word) === wanted ? 0 : folded.get(word).startsWith(wanted) ? 1 : 2);
  return words
    .filter((word) => folded.get(word).includes(wanted))
    .filter(selection().holds)
    .sort((a, b) => rank(a) - rank(b));
}

function link(word) {
  const bar = senseSizes(word).map(({ size, colour }) => el("i", { style: `flex: ${size}; background: ${colour}` }));
  return el(
    "a",
    {},
    el("span", {}, word.lemma, " ", el("small", {}, word.pos)),
    el("small", {}, number(word.size)),
    el("span.bar", {}, bar),
  );
}

function showList() {
  const matches = matching();
  listed = matches.slice(0, LISTED);
  list.replaceChildren(...listed.map(link));
  list.scrollTop = 0;
  fillIn(search, state.find);
  fillIn(which, selection().key);
  found.textContent =
    counted(matches.length, "word") + (matches.length > LISTED ? `. Search to see past the first ${LISTED}.` : "");
}

function pointLinks(current) {
  const links = [...list.children];
  listed.forEach((word, at) => Object.assign(links[at], { href: addressOfWord(word), ariaCurrent: word === current }));
  setTabStop(links, links[listed.indexOf(current)]);
}

function showNotFound() {
  const wanted = el("strong", { lang }, nameOf(state));
  show(el("h1", {}, "Word not found"), el("p", {}, "This page has no word ", wanted, ". Choose one from the list."));
}

/** Only what has changed is made anew. A control that is made anew keeps the focus by its id. */
function render() {
  const focused = document.activeElement.id;
  const changed = (...names) => names.some((name) => state[name] !== shown[name]);
  const word = chosenWord();
  if (changed("find", "which", "view")) showList();
  pointLinks(word);
  if (changed("lemma", "pos", "view")) {
    update = word ? showWord(word) : showNotFound();
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest", container: "nearest" });
  }
  update?.();
  document.title = [...(word ? titleOf(word) : ["Word not found"]), pageName, "graphwsd"].filter(Boolean).join(" · ");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  hideTip();
  shown = state;
}

function followAddress() {
  state = readAddress();
  if (!state.lemma) state = { ...state, lemma: firstWord.lemma, pos: firstWord.pos ?? "" };
  render();
  if (history.state) return; // the reader has been here, and the browser knows how far down
  history.replaceState({}, "");
  scrollTo(0, 0);
}

which.append(...selections.map(({ key, title }) => el("option", { value: key }, title)));
which.addEventListener("change", () => change({ which: which.value }));
onTyped(search, (find) => change({ find }));
search.addEventListener("keydown", (event) => {
  if (event.isComposing || event.keyCode === 229) return; // the key is the input method's; Safari says so by the code
  if (event.key === "Enter") list.firstChild?.click();
  if (event.key === "ArrowDown") {
    event.preventDefault();
    list.firstChild?.focus();
  }
});
moveByArrows(list, "a");
addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
addEventListener("popstate", followAddress);
followAddress();
