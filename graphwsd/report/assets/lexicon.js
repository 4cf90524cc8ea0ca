// A word of a lexicon: for each sense, its way to the root and a picture of its neighbourhood.

const ROW_HEIGHT = 27;
const senseSizes = (word) => word.senses.map((_, place) => ({ size: 1, colour: COLOURS[place % COLOURS.length] }));

function showWord(word) {
  const colours = senseSizes(word).map(({ colour }) => colour);
  const plots = word.senses.map((sense) => el("div.plot", { style: `height: ${ROW_HEIGHT * (2 * reach(sense) + 2.5)}px` }));
  const caption = "The nearest senses by PageRank: the nearer, the larger. To the left are those reached by going up. Point for details.";
  show(
    heading(word, counted(word.size, "sense")),
    el("p.note", {}, caption),
    word.senses.map((sense, place) =>
      el(
        "section.card.sense",
        coloured(colours[place]),
        el("h2", { lang }, el("span", {}, el("strong", {}, sense.id), " ", sense.nodes[0].gloss)),
        sense.path.length > 1 && el("ol.path", { lang, ariaLabel: "Path to the root" }, sense.path.map(step)),
        sense.edges.length ? plots[place] : el("p.note", {}, "The lexicon relates it to no other sense."),
      ),
    ),
  );
  word.senses.forEach((sense, place) => sense.edges.length && drawNeighbourhood(plots[place], sense, colours[place]));
}

const step = (node) => el("li", { title: node.gloss }, node.name);
const reach = (sense) => Math.max(...Object.values(sense.nodes).map(({ place }) => Math.abs(place[1])));

function drawNeighbourhood(element, sense, colour) {
  const { nodes, edges } = sense;
  const all = Object.values(nodes);
  const inTree = ([a, , b]) => nodes[a].children.includes(b) || nodes[b].children.includes(a);
  const strokes = (chosen, line) => {
    const along = (axis) => chosen.flatMap(([a, , b]) => [nodes[a].place[axis], nodes[b].place[axis], null]);
    return { mode: "lines", x: along(0), y: along(1), line, hoverinfo: "skip" };
  };
  const top = Math.max(...all.map((node) => node.pagerank));
  const [x, y] = [0, 1].map((axis) => all.map((node) => node.place[axis]));
  const size = all.map((node) => 5 + 19 * Math.sqrt(node.pagerank / top));
  const traces = [
    strokes(edges.filter((edge) => !inTree(edge)), { color: "#dde2e7", width: 1, dash: "dot" }),
    strokes(edges.filter(inTree), { color: "#c3cad2", width: 1.2 }),
    { mode: "markers", x, y, customdata: Object.keys(nodes), marker: { size, color: colour, opacity: 1 } },
  ];
  const annotations = all.map((node, place) => {
    const side = x[place] < 0 ? { xanchor: "right", xshift: -size[place] / 2 - 2 } : { xanchor: "left", xshift: size[place] / 2 + 2 };
    const text = place ? plotText(node.name) : `<b>${plotText(node.name)}</b>`;
    return { x: x[place], y: y[place], text, showarrow: false, bgcolor: "#ffffffd9", ...side };
  });
  const xaxis = { range: [Math.min(...x) - 0.9, Math.max(...x) + 0.9] };
  const yaxis = { range: [-reach(sense) - 1, reach(sense) + 1] };
  plot(element, traces, { annotations, xaxis, yaxis }, (key) => describe(sense, Number(key)));
}

function describe({ nodes, edges }, key) {
  const { name, words, gloss, id, pagerank } = nodes[key];
  const relations = edges.filter(([a]) => a === key).map(([, kind, b]) => `${kind}: ${nodes[b].name}`);
  return [
    el("p", {}, el("strong", {}, words.join(", ") || name), " ", gloss),
    el("p.note", {}, [id, `PageRank ${pagerank}`, ...relations.slice(0, 6)].join(" · ")),
  ];
}
