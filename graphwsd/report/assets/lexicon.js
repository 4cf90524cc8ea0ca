// A word of a lexicon: for each sense, its way to the root and a picture of its neighbourhood.

const ROW_HEIGHT = 25;
const COLUMN_GAP = 60;
const CAPTION = "The nearest senses by PageRank: the nearer, the larger. To the left are those reached by going up.";
const ruler = document.createElement("canvas").getContext("2d");
const senseSizes = (word) => word.senses.map((_, place) => ({ size: 1, colour: colourOf(place) }));

function showWord(word) {
  show(heading(word, counted(word.size, "sense")), el("p.note", {}, CAPTION), word.senses.map(card));
}

function card(sense, place) {
  const step = (node) => el("li", { title: node.gloss }, node.name);
  return el(
    "section.card.sense",
    coloured(colourOf(place)),
    el("h2", { lang }, el("span", {}, el("strong", {}, sense.id), " ", sense.nodes[0].gloss)),
    sense.path.length > 1 && el("ol.path", { lang, ariaLabel: "Path to the root" }, sense.path.map(step)),
    sense.edges.length
      ? picture(sense, colourOf(place))
      : el("p.note", {}, "The lexicon relates it to no other sense."),
  );
}

/** Gives each node an `x` and `y` in pixels, with each column as wide as its longest label. Returns the two ends. */
function arrange(nodes) {
  ruler.font = `${FONT.size}px ${FONT.family}`;
  const inColumn = (column) => nodes.filter((node) => node.place[0] === column);
  return [-1, 1].map((side) => {
    let x = side < 0 ? -1.5 * COLUMN_GAP : 0; // the sense's own label runs to the right
    for (let column = Math.min(side, 0); inColumn(column).length; column += side) {
      for (const node of inColumn(column)) Object.assign(node, { x, y: ROW_HEIGHT * node.place[1] });
      x += side * (COLUMN_GAP + Math.max(...inColumn(column).map((node) => ruler.measureText(node.name).width)));
    }
    return x;
  });
}

function picture(sense, colour) {
  const nodes = Object.values(sense.nodes);
  const [left, right] = arrange(nodes);
  const top = ROW_HEIGHT + Math.max(...nodes.map((node) => node.y));
  const highest = Math.max(...nodes.map((node) => node.pagerank));
  const size = (node) => 5 + 19 * Math.sqrt(node.pagerank / highest);

  const pairs = sense.edges.map(([a, , b]) => [a, b]);
  const inTree = ([a, b]) => sense.nodes[a].children.includes(b) || sense.nodes[b].children.includes(a);
  const strokes = (chosen, line) => {
    const along = (axis) => chosen.flatMap(([a, b]) => [sense.nodes[a][axis], sense.nodes[b][axis], null]);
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
    xanchor: node.x < 0 ? "right" : "left",
    xshift: (node.x < 0 ? -1 : 1) * (size(node) / 2 + 2),
    showarrow: false,
    bgcolor: "#ffffffd9",
  });
  const traces = [
    strokes(
      pairs.filter((pair) => !inTree(pair)),
      { color: "#dde2e7", width: 1, dash: "dot" },
    ),
    strokes(pairs.filter(inTree), { color: "#c3cad2", width: 1.2 }),
    markers,
  ];
  const layout = { annotations: nodes.map(label), xaxis: { range: [left, right] }, yaxis: { range: [-top, top] } };
  const element = el("div", { style: `width: ${right - left}px; height: ${2 * top + TOOLBAR_HEIGHT}px` });
  plot(element, traces, layout, (key) => describe(sense, key));
  return el("div.picture", {}, element);
}

function describe({ nodes, edges }, key) {
  const { name, words, gloss, id, pagerank } = nodes[key];
  const relations = edges.filter(([a]) => a === key).map(([, kind, b]) => `${kind}: ${nodes[b].name}`);
  return [
    el("p", {}, el("strong", {}, words.join(", ") || name), " ", gloss),
    el("p.note", {}, [id, `PageRank ${pagerank}`, ...relations.slice(0, 6)].join(" · ")),
  ];
}
