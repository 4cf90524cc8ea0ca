// A word of a corpus: a card for each of its clusters or senses, and the map of its contexts.

const VIEWS = {
  clusters: {
    title: "Induced clusters",
    noun: "cluster",
    rest: "Not clustered",
    other: "senses",
    overlap: "Tagged as",
    score: "typicality",
    meaning: "Typicality is how much more a line is like its own cluster than like the others.",
    highest: "Most typical first",
    lowest: "Least typical first",
  },
  senses: {
    title: "Lexicon senses",
    noun: "sense",
    rest: "Not tagged",
    other: "clusters",
    overlap: "Clustered as",
    score: "probability",
    meaning: "Probability is how sure the tagger was of the sense.",
    highest: "Surest first",
    lowest: "Least sure first",
  },
  contexts: { rest: "No senses or clusters", highest: "In random order" },
};

/** A cell holds the contexts of one cluster and one sense, so it tells how the two views overlap. */
const sizeOf = (word, cells) => cells.reduce((sum, cell) => sum + word.cells[cell], 0);
const viewsOf = (word) => Object.keys(word.views);
const viewOf = (word) => viewsOf(word).find((view) => view === state.view) ?? viewsOf(word)[0];
const labelled = (groups) => groups.filter((group) => group.label);
const senseSizes = (word) => labelled(groupsOf(word, viewOf(word)));
const hasSeveral = (word) => Object.values(word.views).some((groups) => labelled(groups).length > 1);
const missingFrom = (word) => word.views.clusters?.filter((cluster) => cluster.missing) ?? [];
const titleOf = (word) => [nameOf(word), VIEWS[viewOf(word)].title];
const SELECTIONS = [
  { key: "", title: "All words", holds: () => true },
  { key: "several", title: "Words with several senses", holds: hasSeveral },
  { key: "missing", title: "Senses that the lexicon lacks", holds: (word) => missingFrom(word).length },
];

function groupsOf(word, view) {
  return word.views[view].map((group, place) => ({
    ...group,
    place,
    title: group.label ?? VIEWS[view].rest,
    size: sizeOf(word, group.cells),
    colour: group.label ? colourOf(place) : GREY,
  }));
}

function showWord(word) {
  const view = VIEWS[viewOf(word)];
  const groups = groupsOf(word, viewOf(word));
  for (const group of groups) group.lines = linesOf(word, group, view);
  const map = word.lines[0].at(-1) && el("div.plot", {});
  const lines = concordance(word, groups, view);
  const cards = groups.map((group) => card(word, group, view));
  const caption = "Each point is a line, and similar ones lie together. Point to read one; drag to zoom.";
  show(
    heading(word, summary(word), viewSwitch(word)),
    word.lines.length < word.size && sampleNote(word),
    view === VIEWS.senses && missingFrom(word).map(missingNote),
    el(
      "div.overview",
      {},
      el("div.cards", {}, cards),
      map && el("figure", {}, map, el("figcaption.note", {}, caption)),
    ),
    lines.element,
  );
  if (map) drawMap(map, groups);
  return lines.update;
}

/** It counts both views, as the menu of the list looks at both. */
function summary(word) {
  const parts = viewsOf(word)
    .filter((view) => VIEWS[view].noun)
    .map((view) => counted(labelled(word.views[view]).length, VIEWS[view].noun));
  return [counted(word.size, "context"), parts.join(" and ")].filter(Boolean).join(" in ");
}

function viewSwitch(word) {
  const button = (view) => {
    const ariaPressed = view === viewOf(word);
    const onclick = () => ariaPressed || change({ view, all: "" }, { step: true });
    return el("button", { id: `view-${view}`, ariaPressed, onclick }, VIEWS[view].title);
  };
  return viewsOf(word).length > 1 && el("span.switch", {}, viewsOf(word).map(button));
}

function sampleNote(word) {
  const sample = `Sizes count every context. The map and the lines show a random sample of ${number(word.lines.length)}.`;
  return el("p.note.sample", {}, sample, word.lines.length < 200 && " For more, make a report with --word.");
}

/** A sense that the lexicon lacks has no card among the lexicon's senses. */
function missingNote(cluster) {
  const keywords = cluster.keywords && el("span", { lang }, ` (${cluster.keywords.slice(0, 4).join(", ")})`);
  return el("p.note.missing", {}, "The cluster ", named(cluster), keywords, ` fits no sense in ${cluster.compared}.`);
}

function card(word, group, view) {
  const fact = (label, items) =>
    items.length &&
    el(
      "p.note.fact",
      {},
      `${label} `,
      items.flatMap((item, at) => [at && "; ", item].flat()),
    );
  const fits = (lexicon) =>
    fact(`Fits in ${lexicon}:`, group.matches.filter((fit) => fit.lexicon === lexicon).map(named));
  const size = el(
    "span.size",
    {},
    el("b", {}, percent(group.size / word.size)),
    ` · ${counted(group.size, "context")}`,
  );
  return el(
    "section.card",
    coloured(group.colour),
    el("h2", {}, title(group), size),
    el("div.share", {}, el("i", { style: `width: ${(100 * group.size) / word.size}%` })),
    group.keywords && keywordButtons(word, group),
    [...new Set(group.matches?.map((fit) => fit.lexicon))].map(fits),
    group.missing &&
      el("p.note.missing", {}, `Fits no sense in ${group.compared} (novelty ${group.novelty.toFixed(2)} of 1).`),
    fact("Nearest senses of other words:", group.nearest?.map(named) ?? []),
    fact(view.overlap, overlap(word, group, view)),
  );
}

/** A cluster's keywords come from all its contexts, so a small sample may lack one. */
function keywordButtons(word, group) {
  const uses = new Map(word.keywords);
  const button = (keyword) => {
    const disabled = !uses.get(keyword).length;
    const title = disabled ? "None of the lines on this page has this lemma" : "Show the lines with this lemma";
    return el("button.keyword", { lang, title, disabled, onclick: () => chooseKeyword(keyword) }, keyword);
  };
  return el("p", {}, group.keywords.map(button));
}

const title = (group) => el("span", { lang }, el("strong", {}, group.title), " ", group.name);
/** A sense with its gloss, or a cluster with the name that it was given. */
const named = ({ label, name }) => el("span", { lang }, label, name && [" ", el("i", {}, name)]);

/** The largest parts into which the other view divides this group. */
function overlap(word, group, view) {
  const shared = ({ cells }) => cells.filter((cell) => group.cells.includes(cell));
  return labelled(word.views[view.other] ?? [])
    .map((other) => ({ ...other, size: sizeOf(word, shared(other)) }))
    .filter(({ size }) => size)
    .sort((a, b) => b.size - a.size)
    .slice(0, 3)
    .map((other) => [named(other), ` (${percent(other.size / group.size)})`]);
}

function drawMap(element, groups) {
  const traces = groups.map(({ lines, colour }) => ({
    mode: "markers",
    x: lines.map((line) => line.point[0]),
    y: lines.map((line) => line.point[1]),
    customdata: lines.map((line) => () => line), // functions, which Plotly does not copy
    marker: { color: colour, size: 8, opacity: 0.75, line: { color: "white", width: 0.7 } },
  }));
  const describe = (line) => [el("p", {}, marked(line)), el("h3", coloured(line.group.colour), title(line.group))];
  plot(element, traces, {}, (getLine) => describe(getLine()));
}
