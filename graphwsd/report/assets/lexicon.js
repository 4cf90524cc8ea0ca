// A word of a lexicon: for each sense, its way to the root and a picture of its neighbourhood.

const ROW_HEIGHT = 25;
const COLUMN_GAPS = [60, 45, 32];
const INDENT = 22;
const MARGIN = 20; // from a node's middle to its label, and a little beyond the label's end
const CAPTION = "The nearest senses by PageRank: the nearer, the larger. To the left are those reached by going up.";
const SELECTIONS = [{ key: "", title: "All words", holds: () => true }];
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${FONT.size}px ${FONT.family}`;

const senseSizes = (word) => word.senses.map((_, place) => ({ size: 1, colour: colourOf(place) }));
const hasSeveral = (word) => word.size > 1;
const titleOf = (word) => [nameOf(word)];
const labelWidth = (node) => ruler.measureText(node.name).width;
const sideOf = (node) => (node.place[0] < 0 ? -1 : 1);

function showWord(word) {
  const cards = word.senses.map(card);
  show(heading(word, counted(word.size, "sense")), el("p.note", {}, CAPTION), cards);
  return () => {
    const opened = numbersIn("open");
    cards.forEach((card, place) => card.querySelector("details")?.toggleAttribute("open", opened.has(place)));
  };
}

function card(sense, place) {
  const step = (node) => el("li", { title: node.gloss }, node.name);
  return el(
    "section.card.sense",
    coloured(colourOf(place)),
    el("h2", { lang }, el("span", {}, el("strong", {}, sense.id), " ", sense.nodes[0].gloss)),
    sense.path.length > 1 && el("ol.path", { lang, ariaLabel: "Path to the root" }, sense.path.map(step)),
    sense.edges.length
      ? [picture(sense, colourOf(place)), neighbours(sense, place)]
      : el("p.note", {}, "The lexicon relates it to no other sense."),
  );
}

/** What pointing at the nodes tells, for those who do not point. */
function neighbours(sense, place) {
  const onclick = (event) => {
    event.preventDefault();
    toggle("open", place);
  };
  const items = Object.keys(sense.nodes).map((key) => el("li", {}, describe(sense, Number(key))));
  return el(
    "details",
    {},
    el("summary.more", { onclick }, "The picture as a list"),
    el("ol.neighbours", { lang }, items),
  );
}

/** Gives each node an `x` and `y` in pixels, with a column for each depth that is as wide as its longest label. */
function inColumns(nodes, gap) {
  const inColumn = (column) => Object.values(nodes).filter((node) => node.place[0] === column);
  for (const side of [-1, 1]) {
    let x = side < 0 ? -1.5 * gap : 0; // the sense's own label runs to the right
    for (let column = Math.min(side, 0); inColumn(column).length; column += side) {
      for (const node of inColumn(column)) Object.assign(node, { x, y: ROW_HEIGHT * node.place[1] });
      x += side * (gap + Math.max(...inColumn(column).map(labelWidth)));
    }
  }
  return (parent, child) => [parent, child];
}

/** Or with a row for each node, which is taller but far narrower. Each returns how to get from a parent to its child. */
function asOutline(nodes) {
  const rows = { [-1]: 1, 1: 0 };
  const place = (node) => {
    Object.assign(node, { x: INDENT * node.place[0], y: -ROW_HEIGHT * rows[sideOf(node)]++ });
    for (const child of node.children) place(nodes[child]);
  };
  place(nodes[0]);
  return (parent, child) => [parent, { x: parent.x, y: child.y }, child];
}

function extent(nodes) {
  const xs = Object.values(nodes).flatMap((node) => [
    node.x - MARGIN,
    node.x + sideOf(node) * (MARGIN + labelWidth(node)),
  ]);
  const ys = Object.values(nodes).flatMap((node) => [node.y - ROW_HEIGHT, node.y + ROW_HEIGHT]);
  return { x: [Math.min(...xs), Math.max(...xs)], y: [Math.min(...ys), Math.max(...ys)] };
}

const length = ([first, last]) => last - first;

/** The airiest layout that fits in the room. */
function arrange(nodes, room) {
  for (const gap of COLUMN_GAPS) {
    const route = inColumns(nodes, gap);
    if (length(extent(nodes).x) <= room) return route;
  }
  return asOutline(nodes);
}

/** It is drawn when it has a width, and again whenever that changes. */
function picture(sense, colour) {
  const frame = el("div.picture", {}, el("div", {}));
  let room;
  const observer = new ResizeObserver(() => {
    if (!frame.isConnected) observer.disconnect();
    else if (room !== frame.clientWidth) draw(frame.firstChild, sense, colour, (room = frame.clientWidth));
  });
  observer.observe(frame);
  return frame;
}

function draw(element, sense, colour, room) {
  const route = arrange(sense.nodes, room);
  const ranges = extent(sense.nodes);
  const scale = Math.min(1, room / length(ranges.x)); // for a narrow screen, or very long labels
  const nodes = Object.values(sense.nodes);
  const highest = Math.max(...nodes.map((node) => node.pagerank));
  const size = (node) => scale * (5 + 19 * Math.sqrt(node.pagerank / highest));

  const branches = nodes.flatMap((node) => node.children.map((child) => route(node, sense.nodes[child])));
  const others = sense.edges
    .filter(([a, , b]) => !sense.nodes[a].children.includes(b) && !sense.nodes[b].children.includes(a))
    .map(([a, , b]) => [sense.nodes[a], sense.nodes[b]]);
  const strokes = (paths, line) => {
    const along = (axis) => paths.flatMap((path) => [...path.map((point) => point[axis]), null]);
    return { mode: "lines", x: along("x"), y: along("y"), line, hoverinfo: "skip" };
  };
  const markers = {
    mode: "markers",
    x: nodes.map((node) => node.x),
    y: nodes.map((node) => node.y),
    customdata: Object.keys(sense.nodes).map(Number),
    marker: { size: nodes.map(size), color: colour, opacity: 1 },
  };
  const label = (node) => ({
    x: node.x,
    y: node.y,
    text: plotText(node.name),
    font: { size: scale * FONT.size },
    xanchor: sideOf(node) < 0 ? "right" : "left",
    xshift: sideOf(node) * (size(node) / 2 + 2 * scale),
    borderpad: 0,
    showarrow: false,
    bgcolor: "#ffffffd9",
  });
  const traces = [
    strokes(others, { color: "#dde2e7", width: 1, dash: "dot" }),
    strokes(branches, { color: "#c3cad2", width: 1.2 }),
    markers,
  ];
  const [width, height] = [scale * length(ranges.x), scale * length(ranges.y) + TOOLBAR_HEIGHT].map(Math.floor);
  element.style = `width: ${width}px; height: ${height}px`;
  const layout = {
    width,
    height,
    annotations: nodes.map(label),
    xaxis: { range: ranges.x },
    yaxis: { range: ranges.y },
  };
  plot(element, traces, layout, (key) => describe(sense, key));
}

function describe({ nodes, edges }, key) {
  const { name, words, gloss, id, pagerank } = nodes[key];
  const relations = edges.filter(([a]) => a === key).map(([, kind, b]) => `${kind}: ${nodes[b].name}`);
  return [
    el("p", {}, el("strong", {}, words.join(", ") || name), " ", gloss),
    el("p.note", {}, [id, `PageRank ${pagerank}`, ...relations.slice(0, 6)].join(" · ")),
  ];
}
