// A word of a corpus: its clusters or senses, the map of its contexts, and its concordance.

const FIRST_LINES = 6;
const VIEWS = {
  senses: { title: "Lexicon senses", noun: "sense", rest: "Not tagged", score: "probability", order: "Surest first" },
  clusters: {
    title: "Induced clusters",
    noun: "cluster",
    rest: "Not clustered",
    score: "typicality",
    order: "Most typical first",
  },
  contexts: { rest: "No senses yet", order: "In random order" },
};
const collator = new Intl.Collator(lang.match(/^[a-z]{2,3}(?![a-z])/i)?.[0]);
const wordsBackwards = (text) =>
  text
    .match(/\p{Script=Han}|[^\s\p{Script=Han}]+/gu)
    ?.reverse()
    .join(" ") ?? "";
let preferredView = "clusters";

/** A cell holds the contexts of one cluster and one sense, so it tells how the two views overlap. */
const sizeOf = (word, cells) => cells.reduce((sum, cell) => sum + word.cells[cell], 0);
const fitsNoSense = (cluster) => "novelty" in cluster && !cluster.matches;
const viewOf = (word) => (preferredView in word.views ? preferredView : Object.keys(word.views)[0]);
const senseSizes = (word) => groupsOf(word, viewOf(word)).filter((group) => group.label);

function groupsOf(word, view) {
  return word.views[view].map((group, place) => ({
    ...group,
    title: group.label ?? VIEWS[view].rest,
    size: sizeOf(word, group.cells),
    colour: group.label ? colourOf(place) : GREY,
  }));
}

function linesOf(word, group, view) {
  return word.lines
    .filter(([cell]) => group.cells.includes(cell))
    .map(([, left, form, right, source, typicality, probability, confirmed, point]) => {
      const score = { typicality, probability }[VIEWS[view].score];
      return { group, left, form, right, source, score, point, confirmed: confirmed && view === "senses" };
    });
}

function showWord(word) {
  const view = viewOf(word);
  const groups = groupsOf(word, view);
  for (const group of groups) group.lines = linesOf(word, group, view);
  const map = word.lines[0].at(-1) && el("div.plot", {});
  const senses = VIEWS[view].noun ? ` in ${counted(senseSizes(word).length, VIEWS[view].noun)}` : "";
  const lines = concordance(groups, view);
  const caption = "Similar contexts lie together. Point to read one; drag to zoom.";
  show(
    heading(word, counted(word.size, "context") + senses, viewSwitch(word, view)),
    word.lines.length < word.size && sampleNote(word),
    el(
      "div.overview",
      {},
      el(
        "div.cards",
        {},
        groups.map((group) => card(word, group, view, lines.filterBy)),
      ),
      map && el("figure", {}, map, el("figcaption.note", {}, caption)),
    ),
    lines.element,
  );
  if (map) drawMap(map, groups);
}

function viewSwitch(word, view) {
  const views = Object.keys(word.views);
  const choose = (chosen) => {
    preferredView = chosen;
    showWord(word);
    showList();
  };
  const button = (each) => el("button", { ariaPressed: each === view, onclick: () => choose(each) }, VIEWS[each].title);
  return views.length > 1 && el("span.switch", {}, views.map(button));
}

function sampleNote(word) {
  const sample = `Sizes count every context. The rest shows a random sample of ${number(word.lines.length)}.`;
  return el("p.note.sample", {}, sample, word.lines.length < 200 && " For more, make a report with --word.");
}

function card(word, group, view, filterBy) {
  const keyword = (text) =>
    el("button.keyword", { lang, title: "Show its lines", onclick: () => filterBy(text) }, text);
  const fact = (label, items) => items?.length && el("p.note", {}, `${label} `, el("span", { lang }, items.join(", ")));
  const novelty = `Fits no sense in the lexicon (novelty ${group.novelty?.toFixed(2)}). Nearest:`;
  return el(
    "section.card",
    coloured(group.colour),
    el(
      "h2",
      {},
      title(group),
      el("span.size", {}, el("b", {}, percent(group.size / word.size)), ` ${number(group.size)}`),
    ),
    el("div.share", {}, el("i", { style: `width: ${(100 * group.size) / word.size}%` })),
    group.keywords && el("p", {}, group.keywords.map(keyword)),
    fact("Fits", group.matches),
    fitsNoSense(group) && fact(novelty, group.nearest ?? ["none"]),
    fact(view === "senses" ? "Clustered as" : "Tagged as", overlap(word, group, view)),
  );
}

const title = (group) => el("span", { lang }, el("strong", {}, group.title), " ", group.name);

/** The largest parts into which the other view divides this group. */
function overlap(word, group, view) {
  const other = Object.keys(word.views).find((each) => each !== view);
  return (word.views[other] ?? [])
    .map(({ label, cells }) => ({
      label,
      size: sizeOf(
        word,
        cells.filter((cell) => group.cells.includes(cell)),
      ),
    }))
    .filter(({ label, size }) => label && size)
    .sort((a, b) => b.size - a.size)
    .slice(0, 3)
    .map(({ label, size }) => `${label} (${percent(size / group.size)})`);
}

const sentence = (line) => [line.left, el("mark", coloured(line.group.colour), line.form), line.right];

function drawMap(element, groups) {
  const traces = groups.map(({ lines, colour }) => ({
    mode: "markers",
    x: lines.map((line) => line.point[0]),
    y: lines.map((line) => line.point[1]),
    customdata: lines.map((line) => () => line), // functions, which Plotly does not copy
    marker: { color: colour, size: 8, opacity: 0.75, line: { color: "white", width: 0.7 } },
  }));
  const describe = (line) => [el("p", {}, sentence(line)), el("h3", coloured(line.group.colour), title(line.group))];
  plot(element, traces, {}, (getLine) => describe(getLine()));
}

function concordance(groups, view) {
  const byScore = (a, b) => (b.score ?? -2) - (a.score ?? -2);
  const orders = {
    [VIEWS[view].order]: byScore,
    ...(view === "senses" && { "Least sure first": (a, b) => byScore(b, a) }),
    "By the words before": (a, b) => collator.compare(wordsBackwards(a.left), wordsBackwards(b.left)),
    "By the words after": (a, b) => collator.compare(a.right.trim(), b.right.trim()),
  };
  const tables = el("div", {});
  const update = () => {
    const holds = (line) => fold(line.left + line.form + line.right).includes(fold(filter.value));
    tables.replaceChildren(...groups.map((group) => table(group, group.lines.filter(holds).sort(orders[order.value]))));
  };
  const filter = el("input", {
    type: "search",
    placeholder: "Lines that hold…",
    ariaLabel: "Filter the lines",
    oninput: update,
  });
  const order = el(
    "select",
    { ariaLabel: "Order", onchange: update },
    Object.keys(orders).map((name) => el("option", {}, name)),
  );
  const element = el("section.concordance", {}, el("header", {}, el("h2", {}, "Concordance"), filter, order), tables);
  const filterBy = (text) => {
    filter.value = text;
    update();
    element.scrollIntoView({ behavior: "smooth" });
  };
  update();
  return { element, filterBy };
}

function table(group, lines) {
  const body = el("tbody", { lang }, lines.slice(0, FIRST_LINES).map(row));
  const showAll = () => {
    body.append(...lines.slice(FIRST_LINES).map(row));
    more.remove();
  };
  const more =
    lines.length > FIRST_LINES && el("button.more", { onclick: showAll }, `Show all ${number(lines.length)} lines`);
  const content = lines.length ? el("table", {}, body) : el("p.note", {}, "No lines");
  return el("div.lines", coloured(group.colour), el("h3", {}, title(group)), content, more);
}

function row(line) {
  const events = {
    onmousemove: (event) => showTip(event, [el("p", {}, sentence(line)), el("p.note", {}, line.source)]),
    onmouseleave: () => (tip.hidden = true),
  };
  return el(
    "tr",
    events,
    el("td.left", {}, el("span", {}, line.left)),
    el("td.right", {}, sentence(line).slice(1)),
    el("td.score.note", {}, line.confirmed ? "confirmed" : line.score?.toFixed(2)),
  );
}
